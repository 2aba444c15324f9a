import assert from "node:assert/strict";
import { after, before, describe, it } from "node:test";
import type { Locator } from "playwright-core";
import { CodeServer } from "./support/codeServer";
import { MARKUP, PLUGIN, spotOf, STORY } from "./support/plugin";
import { Sandbox } from "./support/sandbox";
import type { Workbench } from "./support/workbench";

const STORY_FILE = "tea/data/story.txt";

// These follow one visit to the preview, each from where the last left off.
describe("VS Code's conversation preview", () => {
  const sandbox = new Sandbox();
  let code: Workbench;

  const find = (selector: string, hasText: string): Locator =>
    code.webview.locator(selector, { hasText });
  const button = (name: string): Locator =>
    code.webview.locator(".bar, .answers").getByRole("button", { name });

  before(async () => {
    sandbox.write(PLUGIN);
    code = await (await CodeServer.start(sandbox)).open("tea");
    await code.openData(STORY_FILE);
  });
  after(() => sandbox.close());

  it("opens from a lens, and draws every step apart from the others", async () => {
    await code.editor
      .locator(".codelens-decoration a", { hasText: /play this/i })
      .first()
      .click();
    await find(".card", "Mind the lid").waitFor();
    const cards = await code.webview.locator(".card").all();
    const boxes = (await Promise.all(cards.map((card) => card.boundingBox()))).filter(
      (box) => box !== null,
    );
    assert.ok(boxes.length >= 8);
    for (const [index, one] of boxes.entries()) {
      for (const other of boxes.slice(index + 1)) {
        const isBeside = one.x + one.width <= other.x || other.x + other.width <= one.x;
        const isAbove = one.y + one.height <= other.y || other.y + other.height <= one.y;
        assert.ok(isBeside || isAbove, "two cards overlap");
      }
    }
    assert.ok((await code.webview.locator(".arrow").count()) >= boxes.length - 1);
  });

  it("shows markup as text", async () => {
    await find(".card", MARKUP).waitFor();
    await find(".transcript", MARKUP).waitFor();
    assert.equal(await code.webview.locator("img").count(), 0);
  });

  it("plays, goes back and restarts", async () => {
    await button("Not today").click();
    await find(".outcome", "decline").waitFor();
    await button("Back").click();
    await button("I will carry the tea").click();
    await find(".outcome", "accept").waitFor();
    await find(".card.walked", "Mind the lid").waitFor();
    await button("Restart").click();
    await find(".card.current", "Choice").waitFor();
  });

  it("plays the answers again when a condition is changed", async () => {
    await button("I will carry the tea").click();
    await find(".transcript", "Mind the lid").waitFor();
    await button("Conditions").click();
    await code.webview.getByLabel("tea: regular").fill("1");
    await code.press("Enter");
    await button("Read").click();
    await find(".transcript", "You know the way").waitFor();
  });

  it("goes to a card's line, and marks the card under the cursor", async () => {
    await button("Fit").click();
    await find(".card", "Not today").click();
    await code.expectCursor(STORY_FILE, spotOf(STORY, "Not today"));
    await find(".card.cursor", "Not today").waitFor();
    await code.openData(STORY_FILE, spotOf(STORY, "way."));
    await find(".card.cursor", "You know the way").waitFor();
  });

  it("follows typing, and keeps the play and the pan", async () => {
    await button("Zoom out").click();
    const before = await find(".card", "The kettle is on").boundingBox();
    await code.run("View: Focus First Editor Group");
    await code.openData(STORY_FILE, spotOf(STORY, "the way."));
    await code.press("Delete", "Delete", "Delete");
    await code.type("our");
    await find(".transcript", "You know our way").waitFor();
    await find(".card.walked", "You know our way").waitFor();
    const after = await find(".card", "The kettle is on").boundingBox();
    assert.ok(before && after && Math.hypot(after.x - before.x, after.y - before.y) < 4);
  });

  it("follows the cursor to another conversation, and marks its broken goto", async () => {
    await code.openData(STORY_FILE, spotOf(STORY, "The pot"));
    await find("h1", "Second Cup").waitFor();
    await find(".card.broken", "refill").waitFor();
    await button("1 broken goto").waitFor();
  });
});
