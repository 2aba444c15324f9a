import { curveBasis, line } from "d3-shape";
import type { VNode } from "preact";
import type { Preview } from "../../src/protocol";
import { type Arrow, captionOf, type Layout, type Point } from "./layout";

interface Props {
  layout: Layout;
  preview: Preview;
}

const curve = line<Point>(
  ({ x }) => x,
  ({ y }) => y,
).curve(curveBasis);

export function Arrows({ layout, preview: { steps, trail } }: Props): VNode {
  const walked = new Set(trail.slice(1).map((to, index) => [trail[index], to].join()));

  function marksOf({ link: { from, to, route, fallsThrough } }: Arrow): string {
    const marks = {
      arrow: true,
      back: (layout.boxes[to]?.y ?? 0) <= (layout.boxes[from]?.y ?? 0),
      dashed: fallsThrough || route === "ifHidden",
      walked: walked.has([from, to].join()),
      fall: fallsThrough,
      broken: steps[to]?.kind === "missingLabel",
    };
    return Object.entries(marks)
      .flatMap(([name, holds]) => (holds ? [name] : []))
      .join(" ");
  }

  return (
    <svg width={layout.width} height={layout.height} aria-hidden="true">
      {layout.arrows.map((arrow, index) => (
        <g key={index} class={marksOf(arrow)}>
          <path d={curve(arrow.points) ?? ""} />
          <polygon points="1,0 -7,-4 -7,4" transform={headOf(arrow.points)} />
          <text x={arrow.captionAt.x} y={arrow.captionAt.y}>
            {captionOf(arrow.link)}
          </text>
        </g>
      ))}
    </svg>
  );
}

/** A marker would not take its arrow's colour in every browser. */
function headOf(points: Point[]): string {
  const [from, to] = points.slice(-2);
  if (!from || !to) return "";
  const degrees = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
  return `translate(${to.x} ${to.y}) rotate(${degrees})`;
}
