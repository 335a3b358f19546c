import { dirname } from "node:path";
import { expect } from "vitest";
import { checkProject } from "../../server/src/workspace/check";
import { Configs } from "../../server/src/workspace/config";
import { withoutRepeats } from "../../server/src/workspace/findings";
import { Workspace } from "../../server/src/workspace/workspace";

export const root = "/project/";

/** A disk that holds `files` (relative name to text) under `root`. */
export function memoryDisk(files) {
  const paths = () => Object.keys(files).map((name) => root + name);
  const read = (path) => (path.startsWith(root) ? files[path.slice(root.length)] : undefined);
  return {
    read,
    skim: read,
    exists: (path) => paths().some((each) => each === path || each.startsWith(`${path}/`)),
    list: (directory) => {
      const below = paths().filter((path) => `${dirname(path)}/`.startsWith(`${directory}/`));
      return [...new Set(below.map((path) => path.slice(directory.length + 1).split("/")[0]))].sort();
    },
  };
}

/** The project that starts at the first of `files`, whether or not it mentions ROCm. */
export async function projectOf(files) {
  return new Workspace(memoryDisk(files)).projectAt(root + Object.keys(files)[0]);
}

/** All findings, in order of file and place. `selection` is like `{ rocm: "6.4.3" }`. */
export async function findingsOf(files, selection = {}) {
  const disk = memoryDisk(files);
  const [workspace, configs] = [new Workspace(disk), new Configs(disk)];
  const projects = new Set();
  for (const name of Object.keys(files)) projects.add(await workspace.projectOf(root + name));
  const findings = [...projects].flatMap((each) =>
    each ? checkProject(each, selection, (path) => configs.of(path)) : [],
  );
  const rank = ({ span }) => Object.keys(files).indexOf(span.file.slice(root.length));
  return withoutRepeats(findings).sort((a, b) => rank(a) - rank(b) || a.span.start - b.span.start);
}

export function withoutMarks(files) {
  return Object.fromEntries(Object.entries(files).map(([name, text]) => [name, text.replace(/[«»]/g, "")]));
}

/**
 * Expects exactly the findings `expected` ("error unknown-gfx-arch"), at the ranges that «» mark in `files`, in order.
 * Information and hints count only where their code is expected, or is in `options.watch`.
 */
export async function expectFindings(files, expected, { watch = [], ...selection } = {}) {
  const plain = withoutMarks(files);
  const marks = Object.entries(files).flatMap(([name, text]) =>
    [...text.matchAll(/«([^»]*)»/g)].map((mark, index) => `${name}@${mark.index - 2 * index} ${mark[1]}`),
  );
  const codes = [...watch, ...expected.map((each) => each.split(" ")[1]), "internal-error", "limit-exceeded"];
  const findings = (await findingsOf(plain, selection)).filter(
    ({ severity, code }) => severity === "error" || severity === "warning" || codes.includes(code),
  );
  const actual = findings.map(({ severity, code, span }) => {
    const name = span.file.slice(root.length);
    return `${severity} ${code} ${name}@${span.start} ${plain[name].slice(span.start, span.end)}`;
  });
  const messages = findings.map(({ message }) => message).join("\n");
  expect(actual, messages).toEqual(expected.map((each, index) => `${each} ${marks[index]}`));
  return findings;
}

/** Expects no error and no warning, and nothing at all with a code in `options.watch`. */
export function expectQuiet(files, options) {
  return expectFindings(files, [], options);
}
