import type { Preview } from "../../src/protocol";

/** Why a card should catch the eye, each with its noun. */
export const NOTICES = {
  broken: "broken goto",
  unreachable: "unreachable step",
  fall: "fall-through",
} as const;

export type Notice = keyof typeof NOTICES;

/** For each step, the gravest. */
export function noticesOf({
  steps,
  links,
}: Pick<Preview, "steps" | "links">): (Notice | undefined)[] {
  const falling = new Set(links.filter((link) => link.fallsThrough).map((link) => link.from));
  return steps.map((step, index) => {
    if (step.kind === "missingLabel") return "broken";
    if (!step.isReachable) return "unreachable";
    return falling.has(index) ? "fall" : undefined;
  });
}
