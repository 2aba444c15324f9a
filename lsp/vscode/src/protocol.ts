// What Skywright's server adds to the Language Server Protocol.

import type { TextDocumentPositionParams } from "vscode-languageclient";

export const LANGUAGE = "endless-sky";

/** The value of `game` that names the built-in universe. */
export const STARTER = "starter";

export interface InitializationOptions {
  game: string;
  assets: "files" | "names";
}

/** Each takes one `Place`. */
export const ServerCommand = {
  showUses: "skywright.showUses",
  play: "skywright.play",
  playFromHere: "skywright.playFromHere",
  why: "skywright.why",
  open: "skywright.open",
} as const;

export type Place = TextDocumentPositionParams;

/** The notification `skywright/status`. */
export interface Status {
  state: "loading" | "ready";
  /** A folder or `STARTER`; null if the game was not found. */
  game: string | null;
  plugins: string[];
  errors: number;
  warnings: number;
}

export type PlayAction =
  | { action: "choose"; answer: number }
  | { action: "back" }
  | { action: "restart" }
  | { action: "set"; condition: string; value: number | null };

/** The parameters of the request `skywright/preview`. */
export type PreviewAction = ({ action: "show" } & Place) | { action: "refresh" } | PlayAction;

/** The conversation in play. Steps are named by their index in `steps`. */
export interface Preview {
  title: string;
  uri: string;
  pilot: string;
  steps: Step[];
  links: Link[];
  /** Given only for `show`. */
  cursorStep: number | null;
  /** The last is the current step. */
  trail: number[];
  covered: number[];
  transcript: Entry[];
  answers: { text: string; isActive: boolean }[];
  outcome: string | null;
  canGoBack: boolean;
  readings: Reading[];
}

export interface Step {
  kind:
    | "start"
    | "text"
    | "scene"
    | "choice"
    | "answer"
    | "name"
    | "branch"
    | "action"
    | "goto"
    | "accept"
    | "end"
    | "missingLabel";
  heading: string;
  text: string;
  labels: string[];
  conditions: string[];
  /** From 0. */
  line: number;
  isReachable: boolean;
}

export interface Link {
  from: number;
  to: number;
  route: "onward" | "ifTrue" | "ifFalse" | "ifHidden";
  fallsThrough: boolean;
}

export interface Entry {
  kind: "text" | "answer" | "scene" | "effect";
  text: string;
  /** A `data:` URI. */
  image: string | null;
}

/** A condition that the conversation reads. A null value is not known. */
export interface Reading {
  name: string;
  first: number | null;
  now: number | null;
  /** Whether the user gave it its first value. */
  isSet: boolean;
}
