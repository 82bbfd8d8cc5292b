// @ts-check
const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

/** @type {LanguageClient | undefined} */
let client;

/** @returns {Promise<void>} */
exports.activate = () => {
  const command = vscode.workspace.getConfiguration("glslc-rs").get("server", "glslc-rs-lsp");
  client = new LanguageClient("glslc-rs", { command }, {
    documentSelector: ["glsl", "hlsl", "slang"].map((language) => ({ language })),
  });
  return client.start();
};

/** @returns {Promise<void> | undefined} */
exports.deactivate = () => client?.stop();
