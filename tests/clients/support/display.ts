import { execFileSync } from "node:child_process";
import { eventually } from "./eventually";
import { announcement, type Sandbox } from "./sandbox";

/** An X display of the sandbox's own. Windows close with it. */
export class Display {
  private constructor(private readonly sandbox: Sandbox) {}

  /** Programs that the sandbox starts from now on open their windows here. */
  static async start(sandbox: Sandbox): Promise<Display> {
    const server = sandbox.start("Xvfb", [
      "-displayfd",
      "1",
      "-nolisten",
      "tcp",
      "-noreset",
      "-screen",
      "0",
      "1400x900x24",
    ]);
    sandbox.env.DISPLAY = `:${await announcement(server, /^(\d+)\n/m)}`;
    return new Display(sandbox);
  }

  /** Waits for a window, and gives the ids of all that have the title. */
  windows(title: string): Promise<string[]> {
    return eventually(() =>
      this.xdotool("search", "--onlyvisible", "--name", `^${title}$`).trim().split("\n"),
    );
  }

  press(window: string, key: string): void {
    this.xdotool("windowfocus", "--sync", window, "key", key);
  }

  private xdotool(...parameters: string[]): string {
    return execFileSync("xdotool", parameters, {
      env: this.sandbox.env,
      encoding: "utf8",
      stdio: "pipe",
    });
  }
}
