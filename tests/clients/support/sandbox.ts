import assert from "node:assert/strict";
import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, writeFileSync } from "node:fs";
import { rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { eventually } from "./eventually";

/** A variable that scripts/test-clients sets. */
export function provided(name: "SKYWRIGHT_BIN" | "SKYWRIGHT_EDITORS" | "SKYWRIGHT_VSIX"): string {
  const value = process.env[name];
  assert.ok(value, `${name} is not set. Run these tests with scripts/test-clients.`);
  return value;
}

/** A temporary folder and home, so that an editor sees none of the user's settings or games. */
export class Sandbox {
  readonly root = realpathSync(mkdtempSync(path.join(tmpdir(), "skywright-")));
  readonly env: NodeJS.ProcessEnv = {
    HOME: this.folder("home"),
    TMPDIR: this.folder("tmp"),
    XDG_RUNTIME_DIR: this.folder("run"),
    PATH: [this.folder("bin"), provided("SKYWRIGHT_EDITORS"), process.env.PATH].join(
      path.delimiter,
    ),
    LANG: "C.UTF-8",
  };
  private readonly cleanups: (() => unknown)[] = [];

  path(name: string): string {
    return path.join(this.root, name);
  }

  read(name: string): string {
    return readFileSync(this.path(name), "utf8");
  }

  write(files: Record<string, string>, mode = 0o644): void {
    for (const [name, text] of Object.entries(files)) {
      this.folder(path.dirname(name));
      writeFileSync(this.path(name), text, { mode });
    }
  }

  /** Puts the server on PATH, on the starter universe. Each start adds its folder to `starts`. */
  installServer(): void {
    const script = `#!/bin/sh\npwd >>"${this.path("starts")}"\nexec "${provided("SKYWRIGHT_BIN")}" "$@"\n`;
    this.write({ "bin/skywright": script }, 0o755);
    this.env.SKYWRIGHT_GAME = "starter";
  }

  /** Starts a program that ends, with its children, when the sandbox closes. */
  start(command: string, parameters: string[]): ChildProcessWithoutNullStreams {
    const child = spawn(command, parameters, { cwd: this.root, env: this.env, detached: true });
    this.onClose(async () => {
      if (child.pid === undefined || child.exitCode !== null || child.signalCode !== null) return;
      process.kill(-child.pid, "SIGTERM");
      await once(child, "exit");
    });
    return child;
  }

  onClose(cleanup: () => unknown): void {
    this.cleanups.unshift(cleanup);
  }

  async close(): Promise<void> {
    for (const cleanup of this.cleanups) await cleanup();
    await rm(this.root, { recursive: true, force: true, maxRetries: 5 });
  }

  private folder(name: string): string {
    mkdirSync(this.path(name), { recursive: true, mode: 0o700 });
    return this.path(name);
  }
}

/** Waits for a program to print something, and gives the pattern's first group. */
export async function announcement(
  child: ChildProcessWithoutNullStreams,
  pattern: RegExp,
): Promise<string> {
  let output = "";
  for (const stream of [child.stdout, child.stderr]) {
    stream.on("data", (chunk: Buffer) => (output += chunk.toString()));
  }
  await once(child, "spawn");
  return eventually(() => {
    const found = pattern.exec(output)?.[1];
    assert.ok(found, `${child.spawnfile} did not start:\n${output}`);
    return found;
  });
}
