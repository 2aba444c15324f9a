import assert from "node:assert/strict";
import path from "node:path";
import type { FrameLocator, Locator, Page } from "playwright-core";
import { eventually } from "./eventually";
import type { Spot } from "./plugin";
import type { Sandbox } from "./sandbox";

/** A VS Code window, worked by keys and clicks as a user would. */
export class Workbench {
  readonly editor: Locator;
  readonly status: Locator;
  readonly language: Locator;
  /** The page inside the webview that is in view. */
  readonly webview: FrameLocator;
  private readonly commandCenter: Locator;
  private readonly picker: Locator;

  constructor(
    readonly page: Page,
    private readonly sandbox: Sandbox,
  ) {
    this.editor = page.locator(".editor-instance > .monaco-editor").first();
    this.status = page.locator('[id="skywright.skywright.status"]');
    this.language = page.locator('[id="status.editor.mode"]');
    this.webview = page.frameLocator("iframe.webview:visible").frameLocator("#active-frame");
    this.commandCenter = page.locator(".command-center-center");
    this.picker = page.locator(".quick-input-widget");
  }

  async press(...keys: string[]): Promise<void> {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  async type(text: string): Promise<void> {
    await this.page.keyboard.type(text);
  }

  /** Runs a command from the palette. */
  async run(title: string): Promise<void> {
    await this.commandCenter.click();
    await this.pick(title, `>${title}`);
  }

  /** Waits for a list with a prompt, and picks from it. */
  async answer(prompt: string, label: string): Promise<void> {
    await this.picker.getByPlaceholder(prompt).waitFor();
    await this.pick(label, label);
  }

  private async pick(label: string, query: string): Promise<void> {
    await this.picker.locator("input[type=text]").fill(query);
    await this.picker.locator(".monaco-list-row .label-name", { hasText: label }).first().click();
  }

  /** Opens a file of the sandbox, with the cursor at a spot. */
  async openFile(name: string, spot: Spot = { line: 1, column: 1 }): Promise<void> {
    const query = `${this.sandbox.path(name)}:${spot.line}:${spot.column}`;
    // Until the list has caught up with the query, it may offer a recent file of the same name.
    await eventually(async () => {
      await this.commandCenter.click();
      await this.pick(path.basename(name), query);
      await this.expectCursor(name, spot, 5_000);
    });
  }

  /** Opens a file of a plugin, and waits for the extension to claim it. */
  async openData(name: string, spot?: Spot): Promise<void> {
    await this.openFile(name, spot);
    await this.expectLanguage("Endless Sky");
  }

  async closeEditors(): Promise<void> {
    await this.press("Escape");
    await this.run("View: Close All Editor Groups");
    await this.page.locator(".editor-group-container .tab").first().waitFor({ state: "detached" });
  }

  /** The file that has the focus, and the cursor's line in it. */
  private async cursor(): Promise<{ file: string; line: number } | undefined> {
    const uri = await this.page
      .locator(".editor-instance > .monaco-editor.focused")
      .evaluateAll(([editor]) => editor?.getAttribute("data-uri"));
    const [position = ""] = await this.page
      .locator('[id="status.editor.selection"]')
      .allInnerTexts();
    if (!uri) return undefined;
    const file = path.relative(this.sandbox.root, new URL(uri).pathname);
    return { file, line: Number(/Ln (\d+)/.exec(position)?.[1]) };
  }

  async expectCursor(file: string, { line }: Spot, patience?: number): Promise<void> {
    await eventually(async () => {
      assert.deepEqual(await this.cursor(), { file, line });
    }, patience);
  }

  async expectLanguage(name: string): Promise<void> {
    await this.language.filter({ hasText: name }).waitFor();
  }

  async expectStatus(pattern: RegExp): Promise<void> {
    await eventually(async () => {
      assert.match(await this.status.innerText(), pattern);
    });
  }

  /** Saves everything, and waits for a file to match. */
  async expectSaved(name: string, pattern: RegExp): Promise<void> {
    await eventually(async () => {
      await this.run("File: Save All Files");
      assert.match(this.sandbox.read(name), pattern);
    });
  }
}
