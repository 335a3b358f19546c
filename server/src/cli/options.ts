import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { isVersion } from "../catalog/version";
import type { Selection } from "../rules/rule";
import { reporters, type Reporter } from "./reporters";

export const usage = `Usage: rocm-lint [--rocm VERSION | --rocm-path DIR | --upgrade-to VERSION]
                 [--format ${Object.keys(reporters).join("|")}] [--fix] [PATH...]

Finds ROCm mistakes in CMake files and package recipes. Folders are searched; the default is the current one.

  --rocm VERSION        check against this ROCm, where a recipe does not declare its own
  --rocm-path DIR       check against the install in DIR
  --upgrade-to VERSION  like --rocm, and override what recipes declare
  --format FORMAT       how to print the findings (default: text)
  --fix                 apply the fixes that are certain, then report what is left
  --version, --help

Exit status: 0 no error or warning, 1 at least one, 2 bad usage or unreadable input.`;

export interface Options {
  fix: boolean;
  help: boolean;
  version: boolean;
  paths: string[];
  selection: Selection;
  reporter: Reporter;
}

export async function parseOptions(args: string[]): Promise<Options> {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: {
      rocm: { type: "string" },
      "rocm-path": { type: "string" },
      "upgrade-to": { type: "string" },
      format: { type: "string", default: "text" },
      fix: { type: "boolean", default: false },
      help: { type: "boolean", short: "h", default: false },
      version: { type: "boolean", default: false },
    },
  });
  const reporter = new Map(Object.entries(reporters)).get(values.format);
  if (!reporter) throw new Error(`--format "${values.format}" is not one of ${Object.keys(reporters).join(", ")}`);
  return {
    fix: values.fix,
    help: values.help,
    version: values.version,
    paths: positionals.length > 0 ? positionals : ["."],
    selection: await selectionOf(values),
    reporter,
  };
}

async function selectionOf(values: { rocm?: string; "rocm-path"?: string; "upgrade-to"?: string }): Promise<Selection> {
  const given = (["rocm", "rocm-path", "upgrade-to"] as const).filter((flag) => values[flag] !== undefined);
  if (given.length > 1) throw new Error(`--${given.join(" and --")} cannot be used together`);
  const [flag] = given;
  if (!flag) return {};
  const value = values[flag] ?? "";
  if (flag === "rocm-path") {
    const { describeInstall } = await import("../install/describe");
    const install = describeInstall(resolve(value));
    if (!install) throw new Error(`--rocm-path "${value}" is not a ROCm install`);
    return { install };
  }
  if (!isVersion(value)) throw new Error(`--${flag} "${value}" is not a ROCm version, such as 6.4.3`);
  return { rocm: value, upgrade: flag === "upgrade-to" };
}
