import path from "node:path";
import * as vscode from "vscode";
import { Command } from "./commandIds";
import { STARTER, type Status } from "./protocol";
import type { Health } from "./server";

interface Look {
  text: string;
  details: string[];
  onClick: string;
  background?: "statusBarItem.warningBackground" | "statusBarItem.errorBackground";
}

const MOST_PLUGINS_NAMED = 8;
const LINKS = {
  "Choose the game": Command.chooseGame,
  Restart: Command.restart,
  "Show the log": Command.showLog,
};

/** It stays hidden until the server is first started. */
export function showStatus(onDidChangeHealth: vscode.Event<Health>): vscode.Disposable {
  const item = vscode.window.createStatusBarItem("status", vscode.StatusBarAlignment.Left);
  item.name = "Skywright";
  const subscription = onDidChangeHealth((health) => {
    const { text, details, onClick, background } = lookOf(health);
    item.text = text;
    item.tooltip = tooltip(details);
    item.command = onClick;
    item.backgroundColor = background && new vscode.ThemeColor(background);
    item.show();
  });
  return vscode.Disposable.from(item, subscription);
}

function lookOf(health: Health): Look {
  switch (health.state) {
    case "starting":
    case "loading":
      return {
        text: "$(loading~spin) Skywright: loading",
        details: ["Reading the game and the plugins."],
        onClick: Command.showLog,
      };
    case "stopped":
      return {
        text: "$(error) Skywright: stopped",
        details: ["The server is not running. Click to start it."],
        onClick: Command.restart,
        background: "statusBarItem.errorBackground",
      };
    case "ready":
      return readyLook(health);
  }
}

function readyLook({ game, plugins, errors, warnings }: Status): Look {
  const names = plugins.slice(0, MOST_PLUGINS_NAMED).map((plugin) => path.basename(plugin));
  if (plugins.length > names.length) names.push(`${plugins.length - names.length} more`);
  const contents = [
    `Plugins: ${names.join(", ") || "none"}`,
    `${counted(errors, "error")}, ${counted(warnings, "warning")}`,
  ];
  if (game === null) {
    return {
      text: "$(warning) Skywright: choose the game",
      details: ["Endless Sky was not found, so its names are not known.", ...contents],
      onClick: Command.chooseGame,
      background: "statusBarItem.warningBackground",
    };
  }
  const isStarter = game === STARTER;
  return {
    text: `$(rocket) Skywright: ${isStarter ? "starter universe" : path.basename(game)}, ${counted(plugins.length, "plugin")}`,
    details: [`Game: ${isStarter ? "the starter universe" : game}`, ...contents],
    onClick: Command.chooseGame,
  };
}

function tooltip(details: string[]): vscode.MarkdownString {
  const markdown = new vscode.MarkdownString();
  markdown.isTrusted = { enabledCommands: Object.values(LINKS) };
  for (const line of details) markdown.appendText(line).appendMarkdown("\n\n");
  const links = Object.entries(LINKS).map(([title, command]) => `[${title}](command:${command})`);
  return markdown.appendMarkdown(links.join(" · "));
}

function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}
