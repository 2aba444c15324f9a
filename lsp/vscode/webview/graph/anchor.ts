// Keeps the reader's place when an edit moves the cards.

import type { Preview, Step } from "../../src/protocol";
import type { Box, Point } from "./layout";

export interface Drawing {
  preview: Pick<Preview, "uri" | "title" | "steps">;
  boxes: Box[];
}

/** An edit can rename a conversation or move it in its file, but not both at once. */
export function isSameConversation(
  { preview: one }: Drawing,
  { preview: other }: Drawing,
): boolean {
  return (
    one.uri === other.uri &&
    (one.title === other.title || one.steps[0]?.line === other.steps[0]?.line)
  );
}

/** How far the card nearest to `focus` has moved, among those that the edit left alone. */
export function drift(before: Drawing, after: Drawing, focus: Point): Point {
  const now = distinctCards(after);
  let nearest = { distance: Infinity, x: 0, y: 0 };
  for (const [identity, box] of distinctCards(before)) {
    if (!box) continue;
    const moved = now.get(identity);
    const distance = Math.hypot(box.x + box.width / 2 - focus.x, box.y + box.height / 2 - focus.y);
    if (moved && distance < nearest.distance) {
      nearest = { distance, x: moved.x - box.x, y: moved.y - box.y };
    }
  }
  return { x: nearest.x, y: nearest.y };
}

/** Steps have no lasting ids, so they are known by what they say. Look-alikes are left out. */
function distinctCards({ preview, boxes }: Drawing): Map<string, Box | undefined> {
  const cards = new Map<string, Box | undefined>();
  preview.steps.forEach((step, index) => {
    const identity = identityOf(step);
    cards.set(identity, cards.has(identity) ? undefined : boxes[index]);
  });
  return cards;
}

function identityOf({ kind, heading, text, labels }: Step): string {
  return JSON.stringify([kind, heading, text, labels]);
}
