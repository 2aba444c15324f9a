import assert from "node:assert/strict";
import { after, afterEach, before, describe, it } from "node:test";
import { CodeServer } from "./support/codeServer";
import { Display } from "./support/display";
import { eventually } from "./support/eventually";
import { OUTFITS, PLUGIN, spotOf, STORY } from "./support/plugin";
import { Sandbox } from "./support/sandbox";
import type { Workbench } from "./support/workbench";

const STORY_FILE = "tea/data/story.txt";
const OUTFITS_FILE = "tea/data/outfits.txt";
const DRAFT_FILE = "tea/data/draft.txt";
const ROUND_TRIP_MILLISECONDS = 6000;

describe("VS Code, editing a plugin", () => {
  const sandbox = new Sandbox();
  let display: Display;
  let code: Workbench;

  before(async () => {
    sandbox.write({ ...PLUGIN, [DRAFT_FILE]: "" });
    display = await Display.start(sandbox);
    code = await (await CodeServer.start(sandbox)).open("tea");
  });
  afterEach(() => code.closeEditors());
  after(() => sandbox.close());

  it("starts the bundled server before any file is open, and says so", async () => {
    await code.expectStatus(/Skywright: starter universe, 1 plugin$/);
  });

  it("underlines a goto to no label, and renders the page on its code", async () => {
    await code.openData(STORY_FILE, spotOf(STORY, "refill"));
    await code.editor.locator(".squiggly-error").waitFor();
    await code.run("Show or Focus Hover");
    const hover = code.page.locator(".monaco-hover", { hasText: 'no label "refill"' });
    await hover.getByText("unknown-label").click();
    await code.webview.getByRole("heading", { name: "unknown-label" }).waitFor();
  });

  it("jumps to a label", async () => {
    await code.openData(STORY_FILE, spotOf(STORY, "agreed"));
    await code.press("F12");
    await code.expectCursor(STORY_FILE, spotOf(STORY, "label agreed"));
  });

  it("indents blocks with tabs, and completes inside quotes", async () => {
    await code.openData(DRAFT_FILE);
    await code.type('mission "Draft"\nsource "Drip');
    await code.editor
      .locator(".suggest-widget .monaco-list-row.focused", { hasText: "Dripping" })
      .waitFor();
    await code.press("Tab");
    await code.expectSaved(DRAFT_FILE, /^mission "Draft"\n\tsource "?Dripping"?$/);
  });

  it("peeks at the uses that a lens counts", async () => {
    await code.openData(OUTFITS_FILE);
    await code.editor.locator(".codelens-decoration a", { hasText: "2 uses" }).click();
    await code.page.locator(".peekview-widget .ref-tree", { hasText: "story.txt" }).waitFor();
  });

  it("renders why a mission is not offered, with links to its lines", async () => {
    for (const mission of ["Tea Run", "Second Cup"]) {
      await code.run("View: Focus First Editor Group");
      await code.openData(STORY_FILE, spotOf(STORY, mission));
      await code.run("Skywright: Why Is This Mission Not Offered?");
      await code.webview.getByRole("heading", { name: mission }).waitFor();
    }
    await code.webview.getByRole("link", { name: "Tea Run: done" }).click();
    await code.expectCursor(STORY_FILE, spotOf(STORY, "Tea Run: done"));
  });

  it("opens Skywright's window on an object, and is led back to it", async () => {
    const objects = [
      { file: STORY_FILE, spot: spotOf(STORY, "Second Cup") },
      { file: OUTFITS_FILE, spot: spotOf(OUTFITS, "Tea Things") },
    ];
    for (const { file, spot } of objects) {
      await code.openData(file, spot);
      await code.run("Skywright: Open in Skywright");
      const [window = ""] = await display.windows("tea - Skywright");
      await code.closeEditors();
      // The window gives no sign of when it has taken the place, so an early key is pressed again.
      await eventually(async () => {
        display.press(window, "ctrl+e");
        await code.expectCursor(file, spot, ROUND_TRIP_MILLISECONDS);
      });
      assert.deepEqual(await display.windows("tea - Skywright"), [window]);
    }
  });

  it("renames an outfit in every file", async () => {
    await code.openData(STORY_FILE, spotOf(STORY, "Tea Urn"));
    await code.press("F2");
    await code.page.locator("input.rename-input:focus").fill("Big Urn");
    await code.press("Enter");
    await code.expectSaved(STORY_FILE, /outfit "Big Urn"/);
    await code.expectSaved(OUTFITS_FILE, /^outfit "Big Urn"$.*^\t"Big Urn"$/ms);
  });
});
