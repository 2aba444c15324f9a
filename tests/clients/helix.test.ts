import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { after, before, describe, it } from "node:test";
import { eventually } from "./support/eventually";
import { configurationIn } from "./support/manual";
import { BYSTANDERS, PLUGIN, spotOf, STORY } from "./support/plugin";
import { Sandbox } from "./support/sandbox";

describe("Helix, set up as docs/helix.md says", () => {
  const sandbox = new Sandbox();

  function tmux(...parameters: string[]): string {
    const own = ["-S", sandbox.path("tmux"), "-f", "/dev/null"];
    return execFileSync("tmux", [...own, ...parameters], { env: sandbox.env, encoding: "utf8" });
  }

  async function expectScreen(pattern: RegExp): Promise<void> {
    await eventually(() => {
      assert.match(tmux("capture-pane", "-p"), pattern);
    });
  }

  function command(text: string): void {
    tmux("send-keys", "-l", `:${text}\r`);
  }

  before(async () => {
    sandbox.installServer();
    sandbox.write({
      ...PLUGIN,
      ...BYSTANDERS,
      "home/.config/helix/languages.toml": configurationIn("helix.md", "toml"),
    });
    tmux("new-session", "-d", "-x", "160", "-y", "50", "-c", sandbox.root, "hx", "tea/notes.txt");
    sandbox.onClose(() => tmux("kill-server"));
    await expectScreen(/An idea/);
  });
  after(() => sandbox.close());

  it("leaves a plugin's notes as text", async () => {
    command("set-language");
    await expectScreen(/^text\s*$/m);
  });

  it("shows a goto to no label, and starts no server for another project's data", async () => {
    command("open survey/data/results.txt");
    await expectScreen(/cups,people/);
    const { line, column } = spotOf(STORY, "refill");
    command(`open tea/data/story.txt:${line}:${column}`);
    await expectScreen(/no label "refill"/);
    assert.equal(sandbox.read("starts"), `${sandbox.path("tea")}\n`);
  });

  it("jumps to a label", async () => {
    const { line, column } = spotOf(STORY, "agreed");
    command(`open tea/data/story.txt:${line}:${column}`);
    await expectScreen(new RegExp(`sel +${line}:`));
    tmux("send-keys", "g", "d");
    await expectScreen(new RegExp(`sel +${spotOf(STORY, "label agreed").line}:`));
  });
});
