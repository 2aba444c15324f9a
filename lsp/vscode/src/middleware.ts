// Where VS Code has a better way to show something than the protocol's own.

import * as vscode from "vscode";
import type { Location, Middleware } from "vscode-languageclient";
import { Command } from "./commandIds";
import { asPosition, asRange } from "./places";
import { type Place, ServerCommand } from "./protocol";

export function createMiddleware(play: (place: Place) => Promise<void>): Middleware {
  return {
    async executeCommand(command, parameters, next): Promise<unknown> {
      const [place] = parameters as [Place];
      if (command === ServerCommand.play) return play(place);
      const result: unknown = await next(command, parameters);
      if (command === ServerCommand.showUses) await peek(place, (result ?? []) as Location[]);
      return result;
    },

    handleDiagnostics(uri, diagnostics, next): void {
      for (const { code } of diagnostics) {
        if (typeof code === "object" && isPage(code.target)) code.target = pageLink(code.target);
      }
      next(uri, diagnostics);
    },

    window: {
      async showDocument(parameters, token, next): Promise<{ success: boolean }> {
        if (!isPage(vscode.Uri.parse(parameters.uri))) {
          const result = await next(parameters, token);
          return "success" in result ? result : { success: false };
        }
        await showPage(parameters.uri);
        return { success: true };
      },
    },
  };
}

/** Shows one of the server's Markdown pages, rendered, beside the text. */
export async function showPage(uri: string): Promise<void> {
  const page = vscode.Uri.parse(uri);
  try {
    await vscode.commands.executeCommand("markdown.showPreviewToSide", page);
  } catch {
    // The built-in Markdown extension can be turned off.
    await vscode.window.showTextDocument(page, { viewColumn: vscode.ViewColumn.Beside });
  }
}

function isPage(uri: vscode.Uri): boolean {
  return uri.scheme === "file" && uri.path.endsWith(".md");
}

function pageLink(page: vscode.Uri): vscode.Uri {
  const query = encodeURIComponent(JSON.stringify([page.toString()]));
  return vscode.Uri.from({ scheme: "command", path: Command.showPage, query });
}

async function peek({ textDocument, position }: Place, uses: Location[]): Promise<void> {
  await vscode.commands.executeCommand(
    "editor.action.showReferences",
    vscode.Uri.parse(textDocument.uri),
    asPosition(position),
    uses.map(({ uri, range }) => new vscode.Location(vscode.Uri.parse(uri), asRange(range))),
  );
}
