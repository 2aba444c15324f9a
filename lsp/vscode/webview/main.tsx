import { render } from "preact";
import type { Request, View } from "../src/preview/messages";
import { Page } from "./Page";

const extension = acquireVsCodeApi();
const root = document.getElementById("page") ?? document.body;

function send(request: Request): void {
  extension.postMessage(request);
}

window.addEventListener("message", ({ data }: MessageEvent<View>) => {
  render(<Page view={data} send={send} />, root);
});
send({ type: "ready" });
