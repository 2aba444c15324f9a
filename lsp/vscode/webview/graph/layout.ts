// Places a conversation's cards and routes its arrows.

import { type EdgeLabel, Graph, type GraphLabel, layout, type NodeLabel } from "@dagrejs/dagre";
import type { Link } from "../../src/protocol";

export interface Point {
  x: number;
  y: number;
}

export interface Size {
  width: number;
  height: number;
}

/** The point is the top left corner. */
export type Box = Point & Size;

export interface Arrow {
  link: Link;
  points: Point[];
  /** The middle of its caption. */
  captionAt: Point;
}

export interface Layout extends Size {
  /** For each step. */
  boxes: Box[];
  arrows: Arrow[];
}

const CAPTION = { characterWidth: 6.5, height: 14 };
/** Arrows run straight down for this far out of a card and into one. */
const STUB = 12;
/** Holds an answer right under its choice, wherever it leads. */
const PRONG_WEIGHT = 3;
/** Past this many cards, the best ranking would take seconds. */
const MOST_REFINED = 300;

export function captionOf({ route, fallsThrough }: Link): string {
  const onward = fallsThrough ? "falls through" : "";
  return { onward, ifTrue: "yes", ifFalse: "no", ifHidden: "if hidden" }[route];
}

export function layOut(sizes: Size[], links: Link[]): Layout {
  const graph = new Graph<GraphLabel, NodeLabel, EdgeLabel>({ multigraph: true });
  graph.setGraph({
    nodesep: 20,
    edgesep: 14,
    ranksep: 44,
    rankalign: "top",
    ranker: sizes.length <= MOST_REFINED ? "network-simplex" : "tight-tree",
  });
  sizes.forEach((size, step) => graph.setNode(String(step), { ...size }));
  for (const [index, link] of [...links.entries()].sort(
    ([, one], [, other]) => one.to - other.to,
  )) {
    const width = captionOf(link).length * CAPTION.characterWidth;
    const label: EdgeLabel = { width, height: width && CAPTION.height, labelpos: "c" };
    graph.setEdge(String(link.from), String(link.to), label, String(index));
  }
  for (const edge of graph.edges()) {
    const isProng = graph.inEdges(edge.w)?.length === 1 && graph.outEdges(edge.v)?.length !== 1;
    if (isProng) graph.edge(edge).weight = PRONG_WEIGHT;
  }
  // The order of the text crosses about as few arrows as Dagre's own, and holds still under edits.
  layout(graph, { disableOptimalOrderHeuristic: true });

  const boxes = sizes.map(({ width, height }, step) => {
    const { x = 0, y = 0 } = graph.node(String(step));
    return { x: Math.round(x - width / 2), y: Math.round(y - height / 2), width, height };
  });
  const arrows = links.map((link, index) => {
    const {
      points = [],
      x = 0,
      y = 0,
    } = graph.edge(String(link.from), String(link.to), String(index));
    return { link, points: squared(points, boxes[link.from], boxes[link.to]), captionAt: { x, y } };
  });
  const { width = 0, height = 0 } = graph.graph();
  return { boxes, arrows, width, height };
}

/** Makes an arrow leave by the bottom and enter by the top. Dagre's would cut across neighbours. */
function squared(points: Point[], from: Box | undefined, to: Box | undefined): Point[] {
  const bends = points.slice(1, -1);
  const [first, last] = [bends[0], bends.at(-1)];
  if (!from || !to || !first || !last || to.y <= from.y) return points;
  const exit = { x: portToward(from, first), y: from.y + from.height };
  const entry = { x: portToward(to, last), y: to.y };
  const clearOfRow = Math.max(exit.y + STUB / 2, first.y - 2 * STUB);
  return [exit, { x: exit.x, y: clearOfRow }, ...bends, { x: entry.x, y: entry.y - STUB }, entry];
}

/** Spreads the arrows that share a card along its edge. */
function portToward({ x, width }: Box, target: Point): number {
  const middle = x + width / 2;
  const reach = width / 3;
  return middle + Math.max(-reach, Math.min(reach, (target.x - middle) / 4));
}
