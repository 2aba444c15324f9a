// Turns the settings into what it takes to start the server.

import { homedir } from "node:os";
import * as vscode from "vscode";
import type { Executable } from "vscode-languageclient/node";
import { locateServer, resolvePath } from "./locate";
import { type InitializationOptions, STARTER } from "./protocol";
import { wayBack } from "./wayBack";

export interface Launch {
  executable: Executable;
  initializationOptions: InitializationOptions;
}

export function changesLaunch(event: vscode.ConfigurationChangeEvent): boolean {
  const keys = ["game", "assets", "server.path"];
  return keys.some((key) => event.affectsConfiguration(`skywright.${key}`));
}

export async function planLaunch(extension: vscode.Uri): Promise<Launch> {
  const settings = vscode.workspace.getConfiguration("skywright");
  const home = homedir();
  const workspace = vscode.workspace.workspaceFolders?.[0]?.uri.fsPath;

  // VS Code hides an untrusted workspace's own value, but a relative path would still lead into it.
  const command = await locateServer({
    setting: settings.get("server.path", "").trim(),
    extension: extension.fsPath,
    searchPath: process.env.PATH ?? "",
    home,
    workspace: vscode.workspace.isTrusted ? workspace : undefined,
  });
  const editor = await wayBack({
    appRoot: vscode.env.appRoot,
    execPath: process.execPath,
    isRemote: vscode.env.remoteName !== undefined,
  });
  const game = settings.get("game", "").trim();

  return {
    executable: {
      command,
      args: ["lsp"],
      options: { env: { SKYWRIGHT_EDITOR: editor, ...process.env } },
    },
    initializationOptions: {
      game: game === "" || game === STARTER ? game : resolvePath(game, { home, workspace }),
      assets: settings.get("assets", "files"),
    },
  };
}
