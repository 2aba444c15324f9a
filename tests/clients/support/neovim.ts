import { attach, type NeovimClient } from "neovim";
import type { Spot } from "./plugin";
import type { Sandbox } from "./sandbox";

/** A headless Neovim, worked by keys and asked in Lua. */
export class Neovim {
  private readonly client: NeovimClient;

  constructor(private readonly sandbox: Sandbox) {
    // Given a logger, the client leaves the console alone.
    const quiet = (): void => undefined;
    const logger = { level: "error", debug: quiet, info: quiet, warn: quiet, error: quiet };
    const proc = sandbox.start("nvim", ["--embed", "--headless", "-n", "-i", "NONE"]);
    this.client = attach({ proc, options: { logger: logger as never } });
  }

  async value<T>(expression: string): Promise<T> {
    return (await this.client.lua(`return ${expression}`)) as T;
  }

  async edit(name: string, { line, column }: Spot = { line: 1, column: 1 }): Promise<void> {
    await this.client.command(`edit ${this.sandbox.path(name)} | call cursor(${line}, ${column})`);
  }

  async press(keys: string): Promise<void> {
    await this.client.input(keys);
  }

  /** Drops unsaved changes, and closes the quickfix list. */
  async reset(): Promise<void> {
    await this.press("<C-\\><C-n>");
    await this.client.command("cclose | silent bufdo edit!");
  }
}
