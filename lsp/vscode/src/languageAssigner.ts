import * as vscode from "vscode";
import { LANGUAGE } from "./protocol";
import { isGameFile } from "./recognition";

const PLAIN_TEXT = "plaintext";
const KEPT_PLAIN = "keptPlain";

/**
 * Gives the game's files their language. They end in `.txt`, so no file pattern can do it without
 * claiming other projects' files too.
 */
export function assignLanguage(memory: vscode.Memento): vscode.Disposable {
  // A change of language comes as a close and then an open of the same document.
  const seen = new WeakSet<vscode.TextDocument>();

  const keptPlain = (): string[] => memory.get<string[]>(KEPT_PLAIN, []);

  function rememberChoice(document: vscode.TextDocument): void {
    const uri = document.uri.toString();
    const others = keptPlain().filter((other) => other !== uri);
    void memory.update(KEPT_PLAIN, document.languageId === PLAIN_TEXT ? [...others, uri] : others);
  }

  function isUnclaimed(document: vscode.TextDocument): boolean {
    return (
      !document.isClosed &&
      document.languageId === PLAIN_TEXT &&
      !keptPlain().includes(document.uri.toString()) &&
      !isAssociatedWithPlainText(document)
    );
  }

  async function consider(document: vscode.TextDocument): Promise<void> {
    if (document.uri.scheme !== "file" || !isUnclaimed(document)) return;
    const head = document.getText(new vscode.Range(0, 0, 200, 0));
    // The user may have picked a language while the disk was being read.
    if ((await isGameFile(document.uri.fsPath, head)) && isUnclaimed(document)) {
      await vscode.languages.setTextDocumentLanguage(document, LANGUAGE);
    }
  }

  function onOpen(document: vscode.TextDocument): void {
    // Only the active editor's language can be picked. VS Code resets others when settings change.
    const isActive = document === vscode.window.activeTextEditor?.document;
    if (seen.has(document) && isActive) rememberChoice(document);
    seen.add(document);
    void consider(document);
  }

  vscode.workspace.textDocuments.forEach(onOpen);
  return vscode.Disposable.from(
    vscode.workspace.onDidOpenTextDocument(onOpen),
    // A new plugin's first file shows what it is only once it has text.
    vscode.workspace.onDidSaveTextDocument(consider),
  );
}

function isAssociatedWithPlainText(document: vscode.TextDocument): boolean {
  const associations = vscode.workspace
    .getConfiguration("files", document)
    .get<Record<string, string>>("associations", {});
  return Object.entries(associations).some(([glob, language]) => {
    const pattern = glob.includes("/") ? glob : `**/${glob}`;
    return language === PLAIN_TEXT && vscode.languages.match({ pattern }, document) > 0;
  });
}
