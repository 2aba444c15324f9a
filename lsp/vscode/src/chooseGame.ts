import path from "node:path";
import * as vscode from "vscode";
import { STARTER } from "./protocol";
import { exists } from "./recognition";

interface Choice extends vscode.QuickPickItem {
  /** The setting's new value. Without one, the user is asked for a folder. */
  game?: string;
}

const CHOICES: Choice[] = [
  { label: "$(folder-opened) Choose a folder…", description: "The one with data/ and images/" },
  {
    label: "$(search) Find the game",
    description: "By skywright.toml, or where it is installed",
    game: "",
  },
  { label: "$(rocket) Use the starter universe", description: "Built in", game: STARTER },
];

export async function chooseGame(): Promise<void> {
  const choice = await vscode.window.showQuickPick(CHOICES, {
    placeHolder: "Which game are your plugins for?",
  });
  const game = choice && (choice.game ?? (await askForFolder()));
  if (game === undefined) return;

  const settings = vscode.workspace.getConfiguration("skywright");
  // A change to the user's settings would have no effect under the workspace's own value.
  const { Global, Workspace } = vscode.ConfigurationTarget;
  const target = settings.inspect("game")?.workspaceValue === undefined ? Global : Workspace;
  await settings.update("game", game, target);
}

async function askForFolder(): Promise<string | undefined> {
  const picked = await vscode.window.showOpenDialog({
    title: "The folder of Endless Sky",
    openLabel: "Use This Game",
    canSelectFolders: true,
    // The macOS dialog takes an application's bundle for a file.
    canSelectFiles: process.platform === "darwin",
  });
  const folder = picked?.[0]?.fsPath;
  if (folder === undefined) return undefined;

  for (const candidate of [folder, path.join(folder, "Contents", "Resources")]) {
    if (await exists(candidate, "data")) return candidate;
  }
  const again = await vscode.window.showErrorMessage(
    `${folder} is not the game: it has no data folder.`,
    "Choose Another",
  );
  return again && askForFolder();
}
