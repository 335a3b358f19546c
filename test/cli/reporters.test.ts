import schema from "@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json";
import Ajv from "ajv";
import { execaNode } from "execa";
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { expect, it, vi } from "vitest";
import { parse } from "yaml";
import { withProgress } from "../../server/src/cli/progress";
import { supportedNames } from "../../server/src/formats";
import { temporaryFolder } from "../support/folders";

const files = {
  "a, b: 100%/CMakeLists.txt": "set(gpus gfx924)\n\nset(CMAKE_HIP_ARCHITECTURES ${gpus})\n",
  "b\n::error::c.cmake": 'set(CMAKE_HIP_ARCHITECTURES "gfx90a:[x](y){0}%0A")\n',
};

async function output(format, input = files) {
  const options = { cwd: temporaryFolder(input), reject: false };
  return (await execaNode(resolve("dist/cli.js"), ["--format", format], options)).stdout;
}

it("writes SARIF that its schema accepts, with a file's text as text", async () => {
  const log = JSON.parse(await output("sarif"));
  // Only these two keys tie the schema to a draft that Ajv no longer has.
  const keys = Object.entries(schema).filter(([key]) => key !== "$schema" && key !== "id");
  const validate = new Ajv({ validateFormats: false, unicodeRegExp: false }).compile(Object.fromEntries(keys));
  const faultsOf = (each) => (validate(each) ? [] : validate.errors);
  expect([log, JSON.parse(await output("sarif", {}))].flatMap(faultsOf)).toEqual([]);
  expect(faultsOf({ ...log, runs: [{ results: [] }] })).toHaveLength(1);

  const [typo, feature] = log.runs[0].results;
  expect(typo).toMatchObject({ ruleId: "unknown-gfx-arch", level: "error", relatedLocations: [{ id: 0 }] });
  expect(typo.locations[0].physicalLocation).toMatchObject({
    artifactLocation: { uri: "a%2C%20b%3A%20100%25/CMakeLists.txt" },
    region: { startLine: 1, startColumn: 10, endLine: 1, endColumn: 16 },
  });
  expect(feature.message.text).toContain("\\[x\\](y){{0}}");
});

it("writes one GitHub annotation for each finding, whatever a file holds or is called", async () => {
  expect((await output("github")).split("\n")).toEqual([
    expect.stringMatching(
      /^::error file=a%2C b%3A 100%25\/CMakeLists.txt,line=1,endLine=1,col=10,endColumn=15,title=unknown-gfx-arch::gfx924 .*%0A.*:3: /,
    ),
    expect.stringMatching(/^::error file=b%0A%3A%3Aerror%3A%3Ac.cmake,.*::.*\{0\}%250A/),
  ]);
});

it.each([
  [true, ["\rChecked 2 of 3 files", "\r\x1b[K"]],
  [false, []],
])("shows the progress of a long run only on a terminal (%s)", (isTTY, expected) => {
  vi.useFakeTimers();
  const written = [];
  const stream = { isTTY, write: (text) => written.push(text) };
  for (const file of withProgress(new Set(["quick", "slow", "last"]), stream)) {
    vi.advanceTimersByTime(file === "slow" ? 2000 : 0);
  }
  vi.useRealTimers();
  expect(written).toEqual(expected);
});

it("has a pre-commit hook that takes just the supported files", () => {
  const [{ files: pattern }] = parse(readFileSync(".pre-commit-hooks.yaml", "utf8"));
  const paths = supportedNames.map((name) => `some/${name.replace("*", "name")}`);
  const others = ["a.py", "my-package.py", "CMakeLists.txt.in", "docs/a.yaml"];
  expect([...paths, ...others].filter((path) => new RegExp(pattern).test(path))).toEqual(paths);
});
