import * as vscode from "vscode";
import { chooseGame } from "./chooseGame";
import { Command } from "./commandIds";
import { messageOf } from "./errors";
import { assignLanguage } from "./languageAssigner";
import { changesLaunch } from "./launch";
import { createMiddleware, showPage } from "./middleware";
import { cursorOf, isServed } from "./places";
import { PreviewHost } from "./preview/host";
import { type Place, ServerCommand } from "./protocol";
import { holdsPlugins } from "./recognition";
import { Server } from "./server";
import { showStatus } from "./statusItem";

let activeServer: Server | undefined;

export function activate(context: vscode.ExtensionContext): void {
  const log = vscode.window.createOutputChannel("Skywright", { log: true });
  const play = (place: Place): Promise<void> => preview.open(place);
  const server = new Server(context.extensionUri, log, createMiddleware(play));
  const preview = new PreviewHost(context.extensionUri, server);
  activeServer = server;

  const { registerCommand } = vscode.commands;
  context.subscriptions.push(
    log,
    preview,
    showStatus(server.onDidChangeHealth),
    assignLanguage(context.workspaceState),
    startOnDemand(server),
    vscode.workspace.onDidChangeConfiguration(async (event) => {
      if (changesLaunch(event)) await server.restartIfWanted();
    }),
    vscode.workspace.onDidGrantWorkspaceTrust(() => server.restartIfWanted()),
    registerCommand(Command.chooseGame, chooseGame),
    registerCommand(Command.restart, () => server.restart()),
    registerCommand(Command.showLog, () => {
      log.show();
    }),
    registerCommand(Command.showPage, showPage),
    registerAtCursor(Command.previewConversation, play),
    registerAtCursor(Command.explainMission, (place) => server.execute(ServerCommand.why, place)),
    registerAtCursor(Command.playFromCursor, (place) =>
      server.execute(ServerCommand.playFromHere, place),
    ),
    registerAtCursor(Command.openInEditor, (place) => server.execute(ServerCommand.open, place)),
  );
}

export async function deactivate(): Promise<void> {
  await activeServer?.stop();
}

/** Any text file wakes the extension, but only a plugin starts the server. */
function startOnDemand(server: Server): vscode.Disposable {
  async function startForDocument(document: vscode.TextDocument): Promise<void> {
    if (isServed(document)) await server.ensureStarted();
  }
  async function startForFolders(folders: readonly vscode.WorkspaceFolder[]): Promise<void> {
    const verdicts = await Promise.all(folders.map(({ uri }) => holdsPlugins(uri.fsPath)));
    if (verdicts.includes(true)) await server.ensureStarted();
  }

  for (const document of vscode.workspace.textDocuments) void startForDocument(document);
  void startForFolders(vscode.workspace.workspaceFolders ?? []);
  return vscode.Disposable.from(
    vscode.workspace.onDidOpenTextDocument(startForDocument),
    vscode.workspace.onDidChangeWorkspaceFolders(({ added }) => startForFolders(added)),
  );
}

function registerAtCursor(id: string, act: (place: Place) => Promise<void>): vscode.Disposable {
  return vscode.commands.registerCommand(id, async () => {
    const editor = vscode.window.activeTextEditor;
    if (editor === undefined || !isServed(editor.document)) {
      void vscode.window.showInformationMessage("Put the cursor in a plugin's data file first.");
      return;
    }
    try {
      await act(cursorOf(editor));
    } catch (error) {
      void vscode.window.showErrorMessage(messageOf(error));
    }
  });
}
