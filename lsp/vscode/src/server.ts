import * as vscode from "vscode";
import {
  ExecuteCommandRequest,
  LanguageClient,
  type Middleware,
  State,
  type StaticFeature,
} from "vscode-languageclient/node";
import { messageOf } from "./errors";
import { type Launch, planLaunch } from "./launch";
import { versionOf } from "./locate";
import { LANGUAGE, type Place, type Preview, type PreviewAction, type Status } from "./protocol";
import { Queue } from "./queue";

export type Health = Status | { state: "starting" } | { state: "stopped" };

/** Asks the server for `skywright/status`. */
const statusFeature: StaticFeature = {
  fillClientCapabilities(capabilities): void {
    capabilities.experimental = { ...(capabilities.experimental as object), skywright: true };
  },
  initialize: (): void => undefined,
  getState: () => ({ kind: "static" }),
  clear: (): void => undefined,
};

/** The language server's process. It does not run until something needs it. */
export class Server {
  private client: LanguageClient | undefined;
  private isWanted = false;
  /** Starts and stops must not overlap: two clients would register the same commands. */
  private readonly transitions = new Queue();
  private readonly health = new vscode.EventEmitter<Health>();
  readonly onDidChangeHealth = this.health.event;

  constructor(
    private readonly extension: vscode.Uri,
    private readonly log: vscode.LogOutputChannel,
    private readonly middleware: Middleware,
  ) {}

  /** Starts it once. After a failure only `restart` tries again, so that errors do not pile up. */
  async ensureStarted(): Promise<void> {
    await (this.isWanted ? this.transitions.idle() : this.restart());
  }

  async restartIfWanted(): Promise<void> {
    if (this.isWanted) await this.restart();
  }

  restart(): Promise<void> {
    this.isWanted = true;
    return this.transitions.run(async () => {
      await this.disconnect();
      this.health.fire({ state: "starting" });
      try {
        await this.connect(await planLaunch(this.extension));
      } catch (error) {
        this.health.fire({ state: "stopped" });
        void this.reportFailure(messageOf(error));
      }
    });
  }

  stop(): Promise<void> {
    return this.transitions.run(() => this.disconnect());
  }

  async execute(command: string, place: Place): Promise<void> {
    const client = await this.runningClient();
    await client.sendRequest(ExecuteCommandRequest.type, { command, arguments: [place] });
  }

  async preview(action: PreviewAction): Promise<Preview | null> {
    const client = await this.runningClient();
    return client.sendRequest<Preview | null>("skywright/preview", action);
  }

  private async runningClient(): Promise<LanguageClient> {
    await this.ensureStarted();
    if (this.client?.isRunning()) return this.client;
    throw new Error('The server is not running. Try "Skywright: Restart the Server".');
  }

  private async connect({ executable, initializationOptions }: Launch): Promise<void> {
    this.log.info(`Starting ${await versionOf(executable.command)} from ${executable.command}`);
    const client = new LanguageClient("skywright", "Skywright", executable, {
      documentSelector: [{ language: LANGUAGE, scheme: "file" }],
      initializationOptions,
      middleware: this.middleware,
      outputChannel: this.log,
    });
    client.registerFeature(statusFeature);
    client.onNotification("skywright/status", (status: Status) => {
      if (this.client === client) this.health.fire(status);
    });
    client.onDidChangeState(({ newState }) => {
      if (this.client !== client || newState === State.Running) return;
      this.health.fire({ state: newState === State.Starting ? "starting" : "stopped" });
    });
    this.client = client;
    await client.start();
  }

  private async disconnect(): Promise<void> {
    const client = this.client;
    this.client = undefined;
    try {
      await client?.dispose();
    } catch (error) {
      // The client ends the process of a server that does not stop by itself.
      this.log.warn(messageOf(error));
    }
  }

  private async reportFailure(message: string): Promise<void> {
    this.log.error(message);
    if (
      await vscode.window.showErrorMessage(`Skywright cannot start. ${message}`, "Open Settings")
    ) {
      await vscode.commands.executeCommand("workbench.action.openSettings", "skywright.");
    }
  }
}
