import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import configuration from "../language/configuration.json";
import manifest from "../package.json";
import { Command } from "../src/commandIds";
import { ServerCommand } from "../src/protocol";
import { ROOT_KEYWORDS } from "../src/recognition";

const STARTER = path.join(__dirname, "../../../data/starter/data");

function indentsAfter(line: string): boolean {
  return configuration.onEnterRules.some(({ beforeText }) => new RegExp(beforeText).test(line));
}

test("Enter indents after a line that opens a block", () => {
  const lines = [
    "\ton offer",
    "\tto offer",
    "\t\tconversation",
    "\t\tchoice # two ways",
    "\tsource",
    "\tnpc kill",
    "\t\tbranch rich poor",
    '\t"attitude toward"',
    "\tadd object",
  ];
  assert.deepEqual(
    lines.filter((line) => !indentsAfter(line)),
    [],
  );
});

test("Enter does not indent after prose or a leaf", () => {
  const lines = [
    "\t\t`on offer`",
    '\t\t"choice"',
    "\tsource Wick",
    "\t\tlabel choice",
    '\t\tconversation "shared"',
    "\ttons 5",
    "\t# on offer",
    "\tnot poor",
    "\tshipyard",
    'name "Tea"',
    "starboard",
  ];
  assert.deepEqual(lines.filter(indentsAfter), []);
});

test("Enter indents after each root but those that stand alone", () => {
  const alone = [...ROOT_KEYWORDS].filter(
    (keyword) => !indentsAfter(`${keyword.includes(" ") ? `"${keyword}"` : keyword} Name`),
  );
  assert.deepEqual(alone, ["color", "disable", "overwrite"]);
});

test("in the starter universe, Enter indents only where a block follows", () => {
  const lines = readdirSync(STARTER)
    .flatMap((file) => readFileSync(path.join(STARTER, file), "utf8").split("\n"))
    .filter((line) => line.trim() !== "");
  const depth = (line = ""): number => line.search(/\S/);
  const wrong = lines.filter(
    (line, index) => indentsAfter(line) && depth(lines[index + 1]) <= depth(line),
  );
  assert.ok(lines.some(indentsAfter));
  assert.deepEqual(wrong, []);
});

test("a word takes in paths, hyphens and fractions, but not quotes or punctuation", () => {
  const words = 'sprite ship/wren non-blocking -1.5 "Tea: done" `<first>.`'.match(
    new RegExp(configuration.wordPattern, "g"),
  );
  assert.deepEqual(words, ["sprite", "ship/wren", "non-blocking", "-1.5", "Tea", "done", "first"]);
});

test("the manifest's commands are the extension's, and none is the server's", () => {
  const listed = manifest.contributes.commands.map(({ command }) => command);
  assert.deepEqual(new Set([...listed, Command.showPage]), new Set(Object.values(Command)));
  assert.deepEqual(
    Object.values(ServerCommand).filter((id) => listed.includes(id)),
    [],
  );
});
