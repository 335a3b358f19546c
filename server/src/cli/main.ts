import { version } from "../../../package.json";
import { lint } from "./lint";
import { parseOptions, usage } from "./options";
import { printable } from "./reporters/text";

/** The console takes milliseconds to set up. A reader such as `head` may leave early, which is no fault. */
function print(text: string): void {
  process.stdout.on("error", () => {}).write(`${text}\n`);
}

function complain({ message }: Error): void {
  console.error(`rocm-lint: ${printable(message)}`);
}

async function run(args: string[]): Promise<number> {
  const options = await parseOptions(args);
  if (options.help || options.version) {
    print(options.help ? usage : version);
    return 0;
  }
  if (options.fix) await (await import("./fix")).fix(options.paths, options.selection);
  const faults: Error[] = [];
  const report = await lint(options.paths, options.selection, (error) => void faults.push(error));
  print(options.reporter(report));
  faults.forEach(complain);
  if (faults.length > 0) return 2;
  return report.findings.some(({ severity }) => severity === "error" || severity === "warning") ? 1 : 0;
}

run(process.argv.slice(2)).then(
  (status) => (process.exitCode = status),
  (error: Error) => {
    complain(error);
    process.exitCode = 2;
  },
);
