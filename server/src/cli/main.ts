import { version } from "../../../package.json";
import { lint } from "./lint";
import { parseOptions, usage } from "./options";
import { printable } from "./reporters/text";

async function run(args: string[]): Promise<number> {
  const options = await parseOptions(args);
  if (options.help || options.version) {
    console.log(options.help ? usage : version);
    return 0;
  }
  if (options.fix) await (await import("./fix")).fix(options.paths, options.selection);
  const report = await lint(options.paths, options.selection);
  console.log(options.reporter(report));
  return report.findings.some(({ severity }) => severity === "error" || severity === "warning") ? 1 : 0;
}

run(process.argv.slice(2)).then(
  (status) => (process.exitCode = status),
  (error: Error) => {
    console.error(`rocm-lint: ${printable(error.message)}`);
    process.exitCode = 2;
  },
);
