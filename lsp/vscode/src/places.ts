import * as vscode from "vscode";
import type { Position, Range } from "vscode-languageclient";
import { LANGUAGE, type Place } from "./protocol";

export function isServed(document: vscode.TextDocument): boolean {
  return document.languageId === LANGUAGE && document.uri.scheme === "file";
}

export function cursorOf(editor: vscode.TextEditor): Place {
  const { line, character } = editor.selection.active;
  return { textDocument: { uri: editor.document.uri.toString() }, position: { line, character } };
}

export function asPosition({ line, character }: Position): vscode.Position {
  return new vscode.Position(line, character);
}

export function asRange({ start, end }: Range): vscode.Range {
  return new vscode.Range(asPosition(start), asPosition(end));
}

/** The column in which a file is in view, if it is. */
export function columnOf(uri: vscode.Uri): vscode.ViewColumn | undefined {
  const editors = vscode.window.visibleTextEditors;
  return editors.find(({ document }) => document.uri.toString() === uri.toString())?.viewColumn;
}
