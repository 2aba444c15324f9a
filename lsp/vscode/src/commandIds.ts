/** The extension's own commands. package.json lists those that the user sees. */
export const Command = {
  chooseGame: "skywright.chooseGame",
  explainMission: "skywright.explainMission",
  playFromCursor: "skywright.playFromCursor",
  openInEditor: "skywright.openInEditor",
  previewConversation: "skywright.previewConversation",
  restart: "skywright.restart",
  showLog: "skywright.showLog",
  showPage: "skywright.showPage",
} as const;
