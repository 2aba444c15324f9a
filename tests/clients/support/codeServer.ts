import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import path from "node:path";
import { chromium, type Page } from "playwright-core";
import { PATIENCE_MILLISECONDS } from "./eventually";
import { announcement, provided, type Sandbox } from "./sandbox";
import { Workbench } from "./workbench";

const QUIET_SETTINGS = {
  "chat.disableAIFeatures": true,
  "extensions.autoCheckUpdates": false,
  "extensions.autoUpdate": false,
  "extensions.ignoreRecommendations": true,
  "files.autoSave": "off",
  "files.hotExit": "off",
  "git.enabled": false,
  "security.workspace.trust.startupPrompt": "never",
  "telemetry.telemetryLevel": "off",
  "workbench.editor.enablePreview": false,
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.startupEditor": "none",
  "workbench.tips.enabled": false,
};

interface Options {
  settings?: Record<string, unknown>;
  /** Whether folders start in Restricted Mode. */
  isWary?: boolean;
}

/** Real VS Code with the built extension installed, served on loopback and shown by Chromium. */
export class CodeServer {
  private constructor(
    private readonly sandbox: Sandbox,
    private readonly address: string,
    private readonly page: Page,
  ) {}

  static async start(sandbox: Sandbox, { settings, isWary }: Options = {}): Promise<CodeServer> {
    sandbox.write({
      "code/config.yaml": "auth: none\nbind-addr: 127.0.0.1:0\n",
      "code/data/User/settings.json": JSON.stringify({ ...QUIET_SETTINGS, ...settings }),
      "code/data/Machine/settings.json": JSON.stringify({ "skywright.game": "starter" }),
    });
    // With no gallery, it asks no marketplace about anything.
    sandbox.env.EXTENSIONS_GALLERY = "{}";
    const folders = [
      `--config=${sandbox.path("code/config.yaml")}`,
      `--user-data-dir=${sandbox.path("code/data")}`,
      `--extensions-dir=${sandbox.path("code/extensions")}`,
    ];
    execFileSync("code-server", [...folders, "--install-extension", provided("SKYWRIGHT_VSIX")], {
      env: sandbox.env,
      stdio: "pipe",
    });
    const server = sandbox.start("code-server", [
      ...folders,
      "--disable-proxy",
      "--disable-telemetry",
      "--disable-update-check",
      ...(isWary ? [] : ["--disable-workspace-trust"]),
    ]);
    const address = await announcement(server, /listening on (http:\/\/127\.0\.0\.1:\d+)/);
    return new CodeServer(sandbox, address, await newPage(sandbox));
  }

  /** Opens a folder of the sandbox, in place of the one that is open. */
  async open(folder: string): Promise<Workbench> {
    await this.page.goto(`${this.address}/?folder=${this.sandbox.path(folder)}`);
    await this.page.locator(".explorer-folders-view .monaco-list-row").first().waitFor();
    return new Workbench(this.page, this.sandbox);
  }
}

async function newPage(sandbox: Sandbox): Promise<Page> {
  const executablePath = (process.env.PATH ?? "")
    .split(path.delimiter)
    .map((folder) => path.join(folder, "chromium"))
    .find(existsSync);
  assert.ok(executablePath, "chromium is not on PATH");
  const browser = await chromium.launch({
    executablePath,
    args: [
      "--disable-gpu",
      "--disable-quic",
      "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    ],
  });
  sandbox.onClose(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 1400, height: 860 } });
  page.setDefaultTimeout(PATIENCE_MILLISECONDS);
  return page;
}
