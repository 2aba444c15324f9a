// The plugin that every editor is tried on, and files that none should claim.

import assert from "node:assert/strict";

export const MARKUP = "<img src=x onerror=document.body.remove()>";

export const STORY = `mission "Tea Run"
	source Wick
	destination Dripping
	on offer
		conversation
			\`The kettle is on. ${MARKUP}\`
			choice
				\`	"I will carry the tea."\`
					goto agreed
				\`	"Not today."\`
					decline
			label agreed
			branch regular
				has "tea: regular"
			\`	"Mind the lid."\`
				accept
			label regular
			\`	"You know the way."\`
				accept
	on complete
		set "tea: regular"
		outfit "Tea Urn"

mission "Second Cup"
	source Wick
	destination Dripping
	to offer
		has "Tea Run: done"
	on offer
		conversation
			\`The pot is empty.\`
				goto refill
`;

export const OUTFITS = `outfit "Tea Urn"
	category Systems
	cost 300
	thumbnail ship/wren

outfitter "Tea Things"
	"Tea Urn"
`;

export const PLUGIN = {
  "tea/plugin.txt": 'name "Tea"\n',
  "tea/data/story.txt": STORY,
  "tea/data/outfits.txt": OUTFITS,
};

export const BYSTANDERS = {
  "tea/notes.txt": 'mission "An idea"\n\tfor later\n',
  "survey/data/results.txt": "cups,people\n3,12\n",
};

export interface Spot {
  line: number;
  column: number;
}

/** Where some words first stand in a text, from 1. */
export function spotOf(text: string, words: string): Spot {
  const offset = text.indexOf(words);
  assert.notEqual(offset, -1, `no "${words}" in the text`);
  const lines = text.slice(0, offset).split("\n");
  return { line: lines.length, column: (lines.at(-1)?.length ?? 0) + 1 };
}
