import * as vscode from "vscode";
import { messageOf } from "../errors";
import { columnOf, cursorOf, isServed } from "../places";
import type { Place, PreviewAction } from "../protocol";
import { Queue } from "../queue";
import type { Server } from "../server";
import type { Request, View } from "./messages";
import { page } from "./page";

/** Long enough to pass over a held key, and short enough to feel live. */
const SETTLE_MILLISECONDS = 80;

/** The side preview. It passes the cursor and the player's moves on, and the answers back. */
export class PreviewPanel implements vscode.Disposable {
  private readonly panel: vscode.WebviewPanel;
  private readonly requests = new Queue();
  private view: View = { preview: null, follow: "nothing", problem: null };
  private unsentCursor: Place | undefined;
  private timer: NodeJS.Timeout | undefined;
  private wasVisible = true;
  private isDisposed = false;

  constructor(
    extension: vscode.Uri,
    private readonly server: Server,
    private readonly textColumn: vscode.ViewColumn,
    onDispose: () => void,
  ) {
    const dist = vscode.Uri.joinPath(extension, "dist");
    this.panel = vscode.window.createWebviewPanel(
      "skywright.conversation",
      "Conversation",
      { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true },
      { enableScripts: true, localResourceRoots: [dist], retainContextWhenHidden: true },
    );
    this.panel.webview.html = page(this.panel.webview, dist);

    const subscriptions = vscode.Disposable.from(
      this.panel.webview.onDidReceiveMessage((request: Request) => this.receive(request)),
      this.panel.onDidChangeViewState(({ webviewPanel: { visible } }) => {
        if (visible && !this.wasVisible) this.updateSoon();
        this.wasVisible = visible;
      }),
      vscode.window.onDidChangeTextEditorSelection(({ textEditor }) => {
        this.follow(textEditor.document);
      }),
      vscode.window.onDidChangeActiveTextEditor((editor) => {
        this.follow(editor?.document);
      }),
      // A file opens as plain text, and opens again once it has been given its language.
      vscode.workspace.onDidOpenTextDocument((document) => {
        this.follow(document);
      }),
      vscode.workspace.onDidChangeTextDocument(({ document }) => {
        this.follow(document);
      }),
      server.onDidChangeHealth(({ state }) => {
        if (state === "ready") this.updateSoon();
      }),
    );
    this.panel.onDidDispose(() => {
      this.isDisposed = true;
      clearTimeout(this.timer);
      subscriptions.dispose();
      onDispose();
    });
  }

  async show(place: Place): Promise<void> {
    // A lens need not be where the cursor is.
    this.unsentCursor = undefined;
    this.wasVisible = true;
    clearTimeout(this.timer);
    this.panel.reveal(undefined, true);
    await this.send({ action: "show", ...place });
  }

  dispose(): void {
    this.panel.dispose();
  }

  private async receive(request: Request): Promise<void> {
    switch (request.type) {
      case "ready":
        await this.panel.webview.postMessage(this.view);
        return;
      case "play":
        return this.send(request.action);
      case "reveal":
        return this.reveal(request.line);
    }
  }

  private follow(document: vscode.TextDocument | undefined): void {
    if (document && isServed(document)) this.updateSoon();
  }

  private updateSoon(): void {
    // The cursor is read now, as there is none once the preview has the focus.
    const editor = vscode.window.activeTextEditor;
    if (editor && isServed(editor.document)) this.unsentCursor = cursorOf(editor);
    clearTimeout(this.timer);
    this.timer = setTimeout(() => void this.update(), SETTLE_MILLISECONDS);
  }

  private async update(): Promise<void> {
    if (!this.panel.visible) return;
    const cursor = this.unsentCursor;
    this.unsentCursor = undefined;
    await this.send(cursor ? { action: "show", ...cursor } : { action: "refresh" });
  }

  private send(action: PreviewAction): Promise<void> {
    return this.requests.run(async () => {
      this.view = await this.nextView(action);
      if (this.isDisposed) return;
      this.panel.title = this.view.preview?.title ?? "Conversation";
      await this.panel.webview.postMessage(this.view);
    });
  }

  private async nextView(action: PreviewAction): Promise<View> {
    const before = this.view.preview;
    try {
      const preview = await this.server.preview(action);
      if (action.action === "show") return { preview, follow: "cursor", problem: null };
      return {
        preview: preview && { ...preview, cursorStep: before?.cursorStep ?? null },
        follow: action.action === "refresh" ? "nothing" : "play",
        problem: null,
      };
    } catch (error) {
      return { preview: before, follow: "nothing", problem: messageOf(error) };
    }
  }

  private async reveal(line: number): Promise<void> {
    if (this.view.preview === null) return;
    const uri = vscode.Uri.parse(this.view.preview.uri);
    const document = await vscode.workspace.openTextDocument(uri);
    const { lineNumber, firstNonWhitespaceCharacterIndex } = document.lineAt(
      Math.min(line, document.lineCount - 1),
    );
    const start = new vscode.Position(lineNumber, firstNonWhitespaceCharacterIndex);
    await vscode.window.showTextDocument(document, {
      viewColumn: columnOf(uri) ?? this.textColumn,
      selection: new vscode.Range(start, start),
    });
  }
}
