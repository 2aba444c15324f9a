// Tells the files of a plugin, or of the game, from other text files.

import { access, open, opendir } from "node:fs/promises";
import type { Dirent } from "node:fs";
import path from "node:path";

/** What may start a line at the left margin. A client test holds this to the server's list. */
export const ROOT_KEYWORDS: ReadonlySet<string> = new Set([
  "category",
  "color",
  "conversation",
  "disable",
  "effect",
  "event",
  "fleet",
  "formation",
  "galaxy",
  "gamerules",
  "gamerules preset",
  "government",
  "hazard",
  "help",
  "interface",
  "landing message",
  "message",
  "message category",
  "minable",
  "mission",
  "news",
  "outfit",
  "outfitter",
  "overwrite",
  "person",
  "phrase",
  "planet",
  "rating",
  "ship",
  "shipyard",
  "star",
  "start",
  "substitutions",
  "swizzle",
  "system",
  "test",
  "test-data",
  "tip",
  "trade",
  "wormhole",
]);

const MANIFEST = "plugin.txt";
/** Any of these beside `data/` settles it. The last is the game's. */
const MARKERS = [MANIFEST, "skywright.toml", "about.txt", "keys.txt"];

// Another project's data/ may hold millions of large files, so every search is bounded.
const MOST_ENTRIES = 500;
const MOST_FOLDERS = 20;
const MOST_SAMPLES = 10;
const SAMPLE_BYTES = 8192;
const ROOTS_SAMPLED = 5;

/** Whether a text starts as a data file does: with root keywords, and not merely as prose might. */
export function startsLikeData(text: string): boolean {
  const lines = text
    .slice(0, SAMPLE_BYTES)
    .replace(/^\uFEFF/, "")
    .split("\n")
    .filter((line) => !/^\s*(#|$)/.test(line));
  // The last line of a sample may be cut short.
  if (text.length >= SAMPLE_BYTES) lines.pop();
  const roots = lines.filter((line) => /^\S/.test(line)).slice(0, ROOTS_SAMPLED);
  const [first = "", second = ""] = lines;
  const hasQuotedName = /^("[^"]+"|\S+)(\s+\w+)?\s+["`]/.test(first);
  const opensBlock = /^\S+(\s+\S+){0,2}(\s+#.*)?\s*$/.test(first) && /^\s/.test(second);
  return (
    (hasQuotedName || opensBlock || first.trim() === "overwrite") && roots.every(hasRootKeyword)
  );
}

function hasRootKeyword(line: string): boolean {
  const [, quoted, bare] = /^(?:"([^"]*)"|(\S+))/.exec(line) ?? [];
  return ROOT_KEYWORDS.has(quoted ?? bare ?? "");
}

/** Whether the game would read this file. `text` is what the editor holds of it. */
export async function isGameFile(file: string, text: string): Promise<boolean> {
  if (!file.endsWith(".txt")) return false;
  if (path.basename(file) === MANIFEST && (await exists(path.dirname(file), "data"))) return true;
  for (const data of ancestors(file).filter((folder) => path.basename(folder) === "data")) {
    if (startsLikeData(text) || (await isPlugin(path.dirname(data)))) return true;
  }
  return false;
}

/** Whether a folder is a plugin or the game, or has one directly in it. */
export async function holdsPlugins(folder: string): Promise<boolean> {
  const children = (await entries(folder)).filter((entry) => !entry.isFile());
  for (const candidate of [folder, ...children.map((entry) => path.join(folder, entry.name))]) {
    if (await isPlugin(candidate)) return true;
  }
  return false;
}

export async function exists(...parts: string[]): Promise<boolean> {
  try {
    await access(path.join(...parts));
    return true;
  } catch {
    return false;
  }
}

async function isPlugin(folder: string): Promise<boolean> {
  if (!(await exists(folder, "data"))) return false;
  for (const marker of MARKERS) {
    if (await exists(folder, marker)) return true;
  }
  for (const file of await someTextFiles(path.join(folder, "data"))) {
    if (startsLikeData(await sample(file))) return true;
  }
  return false;
}

function ancestors(file: string): string[] {
  const parent = path.dirname(file);
  return parent === file ? [] : [parent, ...ancestors(parent)];
}

/** The shallowest come first. */
async function someTextFiles(root: string): Promise<string[]> {
  const files: string[] = [];
  const folders = [root];
  for (const folder of folders) {
    for (const entry of await entries(folder)) {
      const child = path.join(folder, entry.name);
      if (entry.isDirectory() && folders.length < MOST_FOLDERS) folders.push(child);
      if (entry.isFile() && entry.name.endsWith(".txt")) files.push(child);
      if (files.length === MOST_SAMPLES) return files;
    }
  }
  return files;
}

async function entries(folder: string): Promise<Dirent[]> {
  const found: Dirent[] = [];
  try {
    for await (const entry of await opendir(folder)) {
      if (found.push(entry) === MOST_ENTRIES) break;
    }
  } catch {
    // What cannot be read is no evidence of a plugin.
  }
  return found;
}

async function sample(file: string): Promise<string> {
  try {
    const handle = await open(file);
    const { buffer, bytesRead } = await handle
      .read(Buffer.alloc(SAMPLE_BYTES))
      .finally(() => handle.close());
    return buffer.toString("utf8", 0, bytesRead);
  } catch {
    return "";
  }
}
