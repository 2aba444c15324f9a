import type { RefObject } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { View } from "../../src/preview/messages";
import type { Preview } from "../../src/protocol";
import { drift, type Drawing, isSameConversation } from "./anchor";
import { Camera } from "./camera";
import { type Layout, layOut } from "./layout";

interface Chart {
  frame: RefObject<HTMLDivElement | null>;
  sheet: RefObject<HTMLDivElement | null>;
  camera: Camera | undefined;
  /** Null if the conversation is too large to lay out. */
  layout: Layout | null | undefined;
}

/** Room under a choice for its answers. */
const ANSWERS_HEIGHT = 100;

type Drawn = Drawing & { preview: Preview };

/** Measures the cards in the sheet, lays them out, and moves the camera to suit. */
export function useChart(preview: Preview, follow: View["follow"]): Chart {
  const frame = useRef<HTMLDivElement>(null);
  const sheet = useRef<HTMLDivElement>(null);
  const [camera, setCamera] = useState<Camera>();
  const [layout, setLayout] = useState<Layout | null>();
  const laidOut = useRef<{ shape: string; layout: Layout | null }>(null);
  const drawn = useRef<Drawn>(null);

  useLayoutEffect(() => {
    if (frame.current && sheet.current) setCamera(new Camera(frame.current, sheet.current));
  }, []);

  useLayoutEffect(() => {
    if (!camera || !sheet.current) return;
    const cards = [...sheet.current.querySelectorAll<HTMLElement>(".card")];
    const sizes = cards.map((card) => ({ width: card.offsetWidth, height: card.offsetHeight }));
    // Most updates move only the cursor or the play, and layout is the slow part.
    const shape = JSON.stringify([sizes, preview.links]);
    if (laidOut.current?.shape !== shape) {
      laidOut.current = { shape, layout: unlessTooDeep(() => layOut(sizes, preview.links)) };
      setLayout(laidOut.current.layout);
    }
    const next = { preview, boxes: laidOut.current.layout?.boxes ?? [] };
    aim(camera, drawn.current, next, follow);
    drawn.current = next;
  }, [camera, preview]);

  return { frame, sheet, camera, layout };
}

/** Dagre recurses along a conversation's longest path. */
function unlessTooDeep(work: () => Layout): Layout | null {
  try {
    return work();
  } catch (error) {
    if (error instanceof RangeError) return null;
    throw error;
  }
}

function aim(camera: Camera, before: Drawn | null, now: Drawn, follow: View["follow"]): void {
  const { cursorStep, trail } = now.preview;
  const [start] = now.boxes;
  const isNew = before === null || !isSameConversation(before, now);
  if (!isNew) camera.shift(drift(before, now, camera.focus));
  else if (start) camera.startAt(start);

  // A cursor that stays on its card must not undo a pan.
  const hasCursorMoved = isNew || cursorStep !== before.preview.cursorStep;
  const step = { cursor: hasCursorMoved ? cursorStep : null, play: trail.at(-1), nothing: null }[
    follow
  ];
  const box = now.boxes[step ?? -1];
  if (box) camera.reveal({ ...box, height: box.height + (follow === "play" ? ANSWERS_HEIGHT : 0) });
}
