import * as vscode from "vscode";
import { columnOf } from "../places";
import type { Place } from "../protocol";
import type { Server } from "../server";
import { PreviewPanel } from "./panel";

/** Keeps to one panel, as the server holds one conversation in play. */
export class PreviewHost implements vscode.Disposable {
  private panel: PreviewPanel | undefined;

  constructor(
    private readonly extension: vscode.Uri,
    private readonly server: Server,
  ) {}

  async open(place: Place): Promise<void> {
    const textColumn = columnOf(vscode.Uri.parse(place.textDocument.uri)) ?? vscode.ViewColumn.One;
    this.panel ??= new PreviewPanel(this.extension, this.server, textColumn, () => {
      this.panel = undefined;
    });
    await this.panel.show(place);
  }

  dispose(): void {
    this.panel?.dispose();
  }
}
