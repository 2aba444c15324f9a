import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import type { TestContext } from "node:test";

/** Writes files into a folder that goes with the test. Each may be run as a program. */
export function scratch(context: TestContext, files: Record<string, string>): string {
  const root = mkdtempSync(path.join(tmpdir(), "skywright-"));
  context.after(() => {
    rmSync(root, { recursive: true });
  });
  for (const [name, text] of Object.entries(files)) {
    const file = path.join(root, name);
    mkdirSync(path.dirname(file), { recursive: true });
    writeFileSync(file, text, { mode: 0o755 });
  }
  return root;
}
