import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { before, test } from "node:test";
import { loadWASM, OnigScanner, OnigString } from "vscode-oniguruma";
import { type IGrammar, INITIAL, parseRawGrammar, Registry } from "vscode-textmate";

let grammar: IGrammar;

before(async () => {
  await loadWASM(readFileSync(require.resolve("vscode-oniguruma/release/onig.wasm")));
  const registry = new Registry({
    onigLib: Promise.resolve({
      createOnigScanner: (patterns: string[]) => new OnigScanner(patterns),
      createOnigString: (text: string) => new OnigString(text),
    }),
    loadGrammar: (): Promise<null> => Promise.resolve(null),
  });
  const file = require.resolve("../language/grammar.json");
  grammar = await registry.addGrammar(parseRawGrammar(readFileSync(file, "utf8"), file));
});

/** Each run of one scope, as the second word of the scope and the text. */
function runs(text: string): string[] {
  const found: { kind: string; text: string }[] = [];
  let state = INITIAL;
  for (const line of text.split("\n")) {
    const { tokens, ruleStack } = grammar.tokenizeLine(line, state);
    state = ruleStack;
    for (const { scopes, startIndex, endIndex } of tokens) {
      const kind = scopes.at(-1)?.split(".").slice(0, 2).join(".") ?? "";
      const previous = startIndex > 0 ? found.at(-1) : undefined;
      if (previous?.kind === kind) previous.text += line.slice(startIndex, endIndex);
      else found.push({ kind, text: line.slice(startIndex, endIndex) });
    }
  }
  return found.filter(({ text }) => text.trim() !== "").map(({ kind, text }) => `${kind} ${text}`);
}

const CASES: [name: string, text: string, expected: string[]][] = [
  [
    "a root",
    'mission "Tea Run" # soon',
    ["keyword.control mission", 'string.quoted "Tea Run"', "comment.line # soon"],
  ],
  ["a quoted root", '"landing message" x', ['keyword.control "landing message"', "meta.word x"]],
  [
    "a key and numbers",
    "\tpos -1.5 2e3 3rd",
    ["entity.name pos", "constant.numeric -1.5", "constant.numeric 2e3", "meta.word 3rd"],
  ],
  ["a comment at either margin", "# one\n\t#two", ["comment.line # one", "comment.line #two"]],
  ["a # inside a word", "\tgoto a#b", ["entity.name goto", "meta.word a#b"]],
  [
    "a # inside quotes, and straight after them",
    '\t"a # b"#c',
    ['string.quoted "a # b"', "comment.line #c"],
  ],
  [
    "a quote inside a word",
    '\tname 6"gun x',
    ["entity.name name", 'meta.word 6"gun', "meta.word x"],
  ],
  ["quotes inside backticks", '\t`"Hi," I say.`', ['string.quoted `"Hi," I say.`']],
  [
    "a backslash, which escapes nothing",
    '\t"a\\" 1',
    ['string.quoted "a\\"', "constant.numeric 1"],
  ],
  [
    "an unclosed quote, which ends with its line",
    "\t`open\n\tjob",
    ["string.quoted `open", "entity.name job"],
  ],
  [
    "an operator, only as a whole token",
    '\t"n" <?= a<1',
    ['string.quoted "n"', "keyword.operator <?=", "meta.word a<1"],
  ],
  [
    "a non-breaking space, which is a letter",
    "\tgoto a\u00a0#b",
    ["entity.name goto", "meta.word a\u00a0#b"],
  ],
  [
    "placeholders",
    "\t`<first>, ${hail} &[credits@x]`",
    [
      "string.quoted `",
      "constant.character <first>",
      "string.quoted , ",
      "constant.character ${hail}",
      "constant.character &[credits@x]",
      "string.quoted `",
    ],
  ],
];

for (const [name, text, expected] of CASES) {
  test(`the grammar reads ${name}`, () => {
    assert.deepEqual(runs(text), expected);
  });
}
