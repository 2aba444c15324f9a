import assert from "node:assert/strict";
import { test } from "node:test";
import type { Link, Step } from "../src/protocol";
import { drift, type Drawing, isSameConversation } from "../webview/graph/anchor";
import { layOut } from "../webview/graph/layout";
import { noticesOf } from "../webview/graph/notices";

const CARD = { width: 200, height: 50 };

function step(text: string, changes: Partial<Step> = {}): Step {
  return {
    kind: "text",
    heading: "",
    text,
    labels: [],
    conditions: [],
    line: 0,
    isReachable: true,
    ...changes,
  };
}

function link(from: number, to: number, changes: Partial<Link> = {}): Link {
  return { from, to, route: "onward", fallsThrough: false, ...changes };
}

/** One card under another, 100 apart. */
function column(texts: string[], title = "Tea", line = 0): Drawing {
  return {
    preview: { uri: "file:///tea.txt", title, steps: texts.map((text) => step(text, { line })) },
    boxes: texts.map((_, index) => ({ x: 0, y: 100 * index, ...CARD })),
  };
}

test("answers stand side by side in their order, under their choice", () => {
  const { boxes } = layOut([CARD, CARD, CARD, CARD], [link(0, 1), link(0, 2), link(0, 3)]);
  const [choice, ...answers] = boxes;
  assert.ok(choice);
  answers.forEach(({ x, y }, index) => {
    assert.ok(y > choice.y + CARD.height);
    assert.ok(x > (answers[index - 1]?.x ?? -Infinity) + CARD.width);
  });
});

test("loops, self-loops and twin links each get an arrow", () => {
  const links = [
    link(0, 1, { route: "ifTrue" }),
    link(0, 1, { route: "ifFalse" }),
    link(1, 0),
    link(1, 1),
  ];
  const { arrows } = layOut([CARD, CARD], links);
  assert.equal(new Set(arrows.map(({ points }) => JSON.stringify(points))).size, links.length);
  for (const { points } of arrows) {
    assert.ok(points.length >= 2 && points.every(({ x, y }) => Number.isFinite(x + y)));
  }
});

test("the view follows the nearest card that an edit left alone", () => {
  const before = column(["a", "b", "c"]);
  const after = column(["a", "new", "b", "c!"]);
  assert.deepEqual(drift(before, after, { x: 0, y: 0 }), { x: 0, y: 0 });
  assert.deepEqual(drift(before, after, { x: 0, y: 225 }), { x: 0, y: 100 });
});

test("cards that look alike do not anchor the view", () => {
  const before = column(["a", "END", "END"]);
  assert.deepEqual(drift(before, column(["a", "b", "END"]), { x: 0, y: 125 }), { x: 0, y: 0 });
});

test("a conversation stays itself when it is renamed or moved", () => {
  const tea = column(["a"], "Tea", 3);
  assert.equal(isSameConversation(tea, column(["a"], "Teas", 3)), true);
  assert.equal(isSameConversation(tea, column(["a"], "Tea", 4)), true);
  assert.equal(isSameConversation(tea, column(["a"], "Coffee", 40)), false);
});

test("each step gets its gravest notice", () => {
  const steps = [
    step("fine"),
    step("falls"),
    step("lost", { isReachable: false }),
    step("", { kind: "missingLabel", isReachable: false }),
  ];
  const links = [
    link(0, 1),
    link(1, 0, { fallsThrough: true }),
    link(2, 3, { fallsThrough: true }),
  ];
  assert.deepEqual(noticesOf({ steps, links }), [undefined, "fall", "unreachable", "broken"]);
});
