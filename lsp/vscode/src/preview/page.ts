import { randomUUID } from "node:crypto";
import * as vscode from "vscode";

/** The webview's fixed shell. No text of a plugin ever passes through it. */
export function page(webview: vscode.Webview, dist: vscode.Uri): string {
  const address = (file: string): string =>
    webview.asWebviewUri(vscode.Uri.joinPath(dist, file)).toString();
  const nonce = randomUUID();
  const policy = [
    "default-src 'none'",
    "base-uri 'none'",
    "form-action 'none'",
    "img-src data:",
    `style-src ${webview.cspSource}`,
    `script-src 'nonce-${nonce}'`,
  ].join("; ");
  return `<!DOCTYPE html>
<html lang="en">
  <head>
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="${policy}">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <title>Conversation</title>
    <link rel="stylesheet" href="${address("preview.css")}">
  </head>
  <body>
    <div id="page"></div>
    <script nonce="${nonce}" src="${address("preview.js")}"></script>
  </body>
</html>`;
}
