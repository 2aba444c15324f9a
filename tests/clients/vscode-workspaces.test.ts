import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { after, before, describe, it } from "node:test";
import { CodeServer } from "./support/codeServer";
import { eventually } from "./support/eventually";
import { BYSTANDERS, OUTFITS, PLUGIN } from "./support/plugin";
import { provided, Sandbox } from "./support/sandbox";
import type { Workbench } from "./support/workbench";

const READY = /starter universe/;

describe("VS Code, among other projects", () => {
  const sandbox = new Sandbox();
  let server: CodeServer;
  let code: Workbench;

  async function expectPlain(name: string): Promise<void> {
    await code.openFile(name);
    await code.expectLanguage("Plain Text");
  }

  before(async () => {
    sandbox.write({
      ...PLUGIN,
      ...BYSTANDERS,
      "unmarked/data/outfits.txt": OUTFITS,
      "stranger/plugin.txt": 'name "Stranger"\n',
      "stranger/data/outfits.txt": OUTFITS,
      "stranger/.vscode/settings.json": JSON.stringify({
        "skywright.server.path": sandbox.path("stranger/own-server"),
      }),
    });
    const ownServer = `#!/bin/sh\ntouch "$0.ran"\nexec "${provided("SKYWRIGHT_BIN")}" "$@"\n`;
    sandbox.write({ "stranger/own-server": ownServer }, 0o755);
    server = await CodeServer.start(sandbox, { isWary: true });
  });
  after(() => sandbox.close());

  it("starts no server in a project that merely has a data folder", async () => {
    code = await server.open("survey");
    await expectPlain("survey/data/results.txt");
    await expectPlain("tea/notes.txt");
    // Its answer shows that the extension is awake and has seen both files.
    await code.run("Skywright: Choose the Game");
    await code.answer("Which game", "Use the starter universe");
    assert.equal(await code.status.count(), 0);
  });

  it("claims a plugin's files, with or without a plugin.txt, and no others", async () => {
    for (const name of ["unmarked/data/outfits.txt", "tea/plugin.txt"]) await code.openData(name);
    await code.expectStatus(READY);
    for (const name of Object.keys(BYSTANDERS)) await expectPlain(name);
  });

  it("keeps a language that the user picked, even after a reload", async () => {
    await code.openData("tea/data/story.txt");
    await code.run("Change Language Mode");
    await code.answer("Select Language Mode", "Plain Text");
    await code.expectLanguage("Plain Text");
    await code.closeEditors();
    code = await server.open("survey");
    await code.openFile("tea/data/story.txt");
    await code.openData("tea/data/outfits.txt");
    await expectPlain("tea/data/story.txt");
  });

  it("runs a workspace's own server only once the workspace is trusted", async () => {
    code = await server.open("stranger");
    await code.expectStatus(READY);
    assert.equal(existsSync(sandbox.path("stranger/own-server.ran")), false);
    await code.run("Workspaces: Manage Workspace Trust");
    await code.page
      .getByRole("button", { name: /^Trust\b/ })
      .first()
      .click();
    await eventually(() => {
      assert.ok(existsSync(sandbox.path("stranger/own-server.ran")));
    });
    await code.page.getByRole("button", { name: "Close Modal Editor" }).click();
    await code.expectStatus(READY);
  });

  it("says what is wrong with a server's path", async () => {
    sandbox.write({
      "stranger/.vscode/settings.json": '{"skywright.server.path": "gone/skywright"}',
    });
    await code.expectStatus(/stopped/);
    await code.page.locator(".notification-toast", { hasText: "Skywright cannot start" }).waitFor();
  });

  it("warns of a game that is not found, and lets another be chosen", async () => {
    sandbox.write({ "stranger/.vscode/settings.json": '{"skywright.game": "no-game-here"}' });
    await code.expectStatus(/choose the game/);
    await code.status.click();
    await code.answer("Which game", "Use the starter universe");
    await code.expectStatus(READY);
  });
});
