// Finds the server, and reads the paths that settings give.

import { execFile } from "node:child_process";
import path from "node:path";
import { promisify } from "node:util";
import which from "which";
import { messageOf } from "./errors";

export interface Surroundings {
  home: string;
  /** What a relative path starts from. Without it, such a path is refused. */
  workspace: string | undefined;
}

export interface ServerSearch extends Surroundings {
  setting: string;
  extension: string;
  /** As in `PATH`. */
  searchPath: string;
}

const PROGRAM = "skywright";
const VERSION_MILLISECONDS = 20_000;

/** Makes a setting's path absolute. It may start with `~` or `${workspaceFolder}`. */
export function resolvePath(setting: string, { home, workspace }: Surroundings): string {
  const expanded = setting
    .replace(/^~(?=$|[\\/])/, () => home)
    .replace(/^\$\{workspaceFolder\}/, ".");
  if (path.isAbsolute(expanded)) return expanded;
  if (workspace === undefined) {
    throw new Error(
      `The path "${setting}" is relative, which needs an open folder that you trust.`,
    );
  }
  return path.resolve(workspace, expanded);
}

/** The setting, else the bundled server, else an installed one. Throws a message for the user. */
export async function locateServer(search: ServerSearch): Promise<string> {
  const { setting, home } = search;
  // A relative entry would be looked up in whatever folder happens to be current.
  const installed = [
    ...search.searchPath.split(path.delimiter),
    path.join(home, ".cargo", "bin"),
  ].filter((folder) => path.isAbsolute(folder));

  if (setting !== "") {
    const isBareName = path.basename(setting) === setting;
    const found = await firstProgram(
      isBareName
        ? installed.map((folder) => path.join(folder, setting))
        : [resolvePath(setting, search)],
    );
    if (found !== undefined) return found;
    throw new Error(
      `The setting skywright.server.path names "${setting}", which is not a program.`,
    );
  }

  const folders = [path.join(search.extension, "server"), ...installed];
  const found = await firstProgram(folders.map((folder) => path.join(folder, PROGRAM)));
  if (found !== undefined) return found;
  throw new Error(
    `The program "${PROGRAM}" is not in this extension, on PATH or in ~/.cargo/bin. ` +
      "Install it, or give its place in the setting skywright.server.path.",
  );
}

/** Asking first gives one clear message, where the language client would give many or hang. */
export async function versionOf(program: string): Promise<string> {
  const { stdout } = await promisify(execFile)(program, ["--version"], {
    timeout: VERSION_MILLISECONDS,
  }).catch((error: unknown) => {
    throw new Error(`${program} does not run. ${messageOf(error)}`);
  });
  if (!stdout.startsWith(`${PROGRAM} `)) throw new Error(`${program} is some other program.`);
  return stdout.trim();
}

async function firstProgram(candidates: string[]): Promise<string | undefined> {
  for (const candidate of candidates) {
    const program = await which(candidate, { nothrow: true });
    if (program !== null) return program;
  }
  return undefined;
}
