import type { VNode } from "preact";
import type { View } from "../../src/preview/messages";
import type { Preview } from "../../src/protocol";
import { Arrows } from "./Arrows";
import { Card } from "./Card";
import { NoticeButtons } from "./NoticeButtons";
import { noticesOf } from "./notices";
import { useChart } from "./useChart";

interface Props {
  preview: Preview;
  follow: View["follow"];
  onPick: (line: number) => void;
}

const ZOOM_STEP = 1.3;

export function Graph({ preview, follow, onPick }: Props): VNode {
  const { frame, sheet, camera, layout } = useChart(preview, follow);
  const notices = noticesOf(preview);
  const [trail, covered] = [new Set(preview.trail), new Set(preview.covered)];
  const current = preview.trail.at(-1);

  function marksOf(step: number): string[] {
    return [
      notices[step],
      covered.has(step) && "covered",
      trail.has(step) && "walked",
      step === current && "current",
      step === preview.cursorStep && "cursor",
    ].filter((mark) => typeof mark === "string");
  }

  function goTo(step: number): void {
    const box = layout?.boxes[step];
    if (box) camera?.goTo(box);
  }

  return (
    <section class="graph" aria-label="Graph">
      <div class="frame" ref={frame}>
        <div class={layout ? "sheet" : "sheet unplaced"} ref={sheet}>
          {layout && <Arrows layout={layout} preview={preview} />}
          {preview.steps.map((step, index) => (
            <Card
              key={index}
              step={step}
              box={layout?.boxes[index]}
              marks={marksOf(index)}
              onPick={(): void => {
                onPick(step.line);
              }}
              onTabTo={(): void => {
                goTo(index);
              }}
            />
          ))}
        </div>
        {layout === null && <p class="hint">This conversation is too long to draw.</p>}
      </div>
      <div class="bar">
        <button
          aria-label="Zoom out"
          title="Zoom out (Ctrl and the wheel)"
          onClick={(): void => camera?.magnify(1 / ZOOM_STEP)}
        >
          −
        </button>
        <button
          aria-label="Zoom in"
          title="Zoom in (Ctrl and the wheel)"
          onClick={(): void => camera?.magnify(ZOOM_STEP)}
        >
          +
        </button>
        <button
          title="Show the whole graph"
          onClick={(): void => {
            if (layout) camera?.fit(layout);
          }}
        >
          Fit
        </button>
        <button
          title="Go to the step in play"
          onClick={(): void => {
            goTo(current ?? 0);
          }}
        >
          Current
        </button>
        <NoticeButtons notices={notices} goTo={goTo} />
      </div>
    </section>
  );
}
