// What passes between the extension and the preview's webview.

import type { PlayAction, Preview } from "../protocol";

export interface View {
  preview: Preview | null;
  /** What the graph should bring into view. */
  follow: "cursor" | "play" | "nothing";
  /** Why the last request failed. `preview` is then the one from before. */
  problem: string | null;
}

export type Request =
  { type: "ready" } | { type: "reveal"; line: number } | { type: "play"; action: PlayAction };
