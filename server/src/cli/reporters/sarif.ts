import { pathToFileURL } from "node:url";
import { version } from "../../../../package.json";
import { rules } from "../../rules";
import type { Severity } from "../../rules/rule";
import type { Entry, Location, Report } from "../report";

const levels: Record<Severity, string> = { error: "error", warning: "warning", information: "note", hint: "note" };

/** In SARIF's messages, brackets make links and braces make placeholders. */
function plain(message: string) {
  return { text: message.replace(/[\\[\]]/g, "\\$&").replace(/[{}]/g, "$&$&") };
}

function physical({ file, line, column, endLine, endColumn }: Location) {
  return {
    physicalLocation: {
      artifactLocation: { uri: file.split("/").map(encodeURIComponent).join("/"), uriBaseId: "WORKING_DIRECTORY" },
      region: { startLine: line, startColumn: column, endLine, endColumn },
    },
  };
}

function result(entry: Entry) {
  return {
    ruleId: entry.code,
    level: levels[entry.severity],
    message: plain(entry.message),
    locations: [physical(entry)],
    relatedLocations: entry.related.map((each, id) => ({ id, ...physical(each), message: plain(each.message) })),
  };
}

/** SARIF 2.1.0, for code scanning. */
export function sarif({ findings }: Report): string {
  const descriptors = rules.map(({ code, description }) => ({
    id: code,
    shortDescription: { text: description.split("\n", 1).join("") },
    help: { text: description, markdown: description },
  }));
  const run = {
    tool: { driver: { name: "rocm-lint", version, rules: descriptors } },
    originalUriBaseIds: { WORKING_DIRECTORY: { uri: pathToFileURL("./").href } },
    columnKind: "utf16CodeUnits",
    results: findings.map(result),
  };
  return JSON.stringify(
    { $schema: "https://json.schemastore.org/sarif-2.1.0.json", version: "2.1.0", runs: [run] },
    null,
    2,
  );
}
