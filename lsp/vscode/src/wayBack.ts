// The command by which the native editor's "Open in my editor" comes back to this VS Code.

import { readFile } from "node:fs/promises";
import path from "node:path";
import { exists } from "./recognition";

export interface Installation {
  /** `vscode.env.appRoot`. */
  appRoot: string;
  execPath: string;
  /** Whether the extension runs on a server, as with SSH, WSL, containers and code-server. */
  isRemote: boolean;
}

/**
 * A value for `SKYWRIGHT_EDITOR` that runs this installation's own launcher, which need not be on
 * PATH. A desktop's launcher picks the window that holds the file. A server's reaches this very
 * window, through `VSCODE_IPC_HOOK_CLI`, which the native editor inherits.
 */
export async function wayBack(installation: Installation): Promise<string | undefined> {
  for (const launcher of launchers(installation, await applicationName(installation.appRoot))) {
    if (await exists(launcher)) return `${shellQuoted(launcher)} --goto {file}:{line}:{column}`;
  }
  return undefined;
}

function launchers({ appRoot, execPath, isRemote }: Installation, name: string): string[] {
  const file = process.platform === "win32" ? `${name}.cmd` : name;
  if (isRemote) return [path.join(appRoot, "bin", "remote-cli", file)];
  return [
    path.join(path.dirname(execPath), "bin", file),
    // On macOS it is inside the bundle, and most flavours call it "code".
    path.join(appRoot, "bin", file),
    path.join(appRoot, "bin", "code"),
  ];
}

/** Such as "code-insiders" or "codium". */
async function applicationName(appRoot: string): Promise<string> {
  try {
    const product = await readFile(path.join(appRoot, "product.json"), "utf8");
    return (JSON.parse(product) as { applicationName?: string }).applicationName ?? "code";
  } catch {
    return "code";
  }
}

function shellQuoted(word: string): string {
  return `'${word.replaceAll("'", String.raw`'\''`)}'`;
}
