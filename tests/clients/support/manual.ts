import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

/** The one block in a language on a page of the manual, so that tests run what users copy. */
export function configurationIn(page: string, language: string): string {
  const text = readFileSync(new URL(`../../../docs/${page}`, import.meta.url), "utf8");
  const blocks = text.split(`\`\`\`${language}\n`).slice(1);
  assert.equal(blocks.length, 1, `${page} should have one block of ${language}`);
  return blocks.join("").split("\n```")[0] ?? "";
}
