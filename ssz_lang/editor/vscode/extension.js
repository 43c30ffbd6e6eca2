const { workspace } = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

let client;

exports.activate = () => {
  const server = { command: workspace.getConfiguration("ssz").get("command"), args: ["lsp"] };
  client = new LanguageClient("ssz", "ssz-lang", server, { documentSelector: [{ language: "ssz" }] });
  return client.start();
};

exports.deactivate = () => client?.stop();
