import { isAbsolute, resolve } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { isInside } from "../paths";
import { explain } from "./causes";

export { explain };

/** Lines and columns start at 1. */
export interface Place {
  file: string;
  line: number;
  column?: number;
}

export interface Problem {
  severity: "error" | "warning" | "information";
  message: string;
  /** Absent for a problem of the build as a whole. */
  place?: Place;
  notes?: { place: Place; message: string }[];
}

interface Directories {
  sourceDirectory: string;
  buildDirectory: string;
}

const cmakeHeading =
  /^CMake (?:Deprecation )?(Error|Warning)(?: \([\w-]+\))?(?: (?:at|in) (.+?)(?::(\d+))?(?: \(\w+\))?)?:\s*(.*)$/;
/** CMake names the project's own files by relative paths. What an install's files use is not the user's to change. */
const foreignDeprecation = /^CMake (Deprecation Warning|Warning \(deprecated\)) at \//;
const callFrame = /^ {2}(.+):(\d+) \((\w+)\)$/;
const compilerLine = /^(\S.*?):(\d+):(?:(\d+):)? (?:fatal )?(error|warning|note): (.*)$/;
const toolLine = /^(?:\S*\/)?([\w.+-]+) ?: (?:fatal )?(error|warning): (.*)$|^(?:fatal )?error: |^nvcc fatal/;
const linkerLine = /((?:undefined reference to|multiple definition of|cannot find -l).*)$/;
/** Lines that only repeat that an earlier step failed. */
const echo = /linker command failed|ld returned \d+ exit status|too many errors emitted|Configuring incomplete/;

/** The errors and warnings in the output of CMake, compilers and linkers, each once. */
export function parseProblems(output: string, directories: Directories): Problem[] {
  const lines = stripVTControlCharacters(output).split(/\r?\n/);
  const problems: Problem[] = [];
  // A sub-build's CMake names files relative to a source directory that the output does not give.
  let inSubBuild = false;

  for (let index = 0; index < lines.length; index++) {
    const line = lines[index] ?? "";
    inSubBuild ||= /Performing configure step for/.test(line);
    if (cmakeHeading.test(line)) {
      const start = index;
      while (/^$|^ {2}|^Call Stack/.test(lines[index + 1] ?? "end")) index++;
      if (!foreignDeprecation.test(line)) {
        problems.push(cmakeProblem(lines.slice(start, index + 1), directories.sourceDirectory, inSubBuild));
      }
      continue;
    }
    const [, file, row, column, kind, message = ""] = compilerLine.exec(line) ?? [];
    if (file) {
      const place = {
        file: resolve(directories.buildDirectory, file),
        line: Number(row),
        column: Number(column) || undefined,
      };
      if (kind === "note") problems.at(-1)?.notes?.push({ place, message });
      else problems.push({ severity: kind === "error" ? "error" : "warning", message, place, notes: [] });
    } else problems.push(...placelessProblem(line));
  }

  // HIP sources are compiled once for each target and once for the host, and each pass repeats its messages.
  const distinct = new Map(problems.map((problem) => [JSON.stringify([problem.place, problem.message]), problem]));
  return [...distinct.values()].map(withExplanation);
}

function cmakeProblem([heading = "", ...rest]: string[], sourceDirectory: string, inSubBuild: boolean): Problem {
  const [, kind, file, line, firstWords = ""] = cmakeHeading.exec(heading) ?? [];
  const stackStart = rest.findIndex((text) => text.startsWith("Call Stack"));
  const body = stackStart < 0 ? rest : rest.slice(0, stackStart);
  const calls = rest.slice(body.length).map((text) => callFrame.exec(text) ?? []);
  const places = [[file, line], ...calls.map(([, path, row]) => [path, row])].flatMap(([path, row]) =>
    path && (isAbsolute(path) || !inSubBuild) ? { file: resolve(sourceDirectory, path), line: Number(row ?? 1) } : [],
  );
  // The user can act on the call in the project, not on the line of a module that reported it.
  const place = places.find((candidate) => isInside(sourceDirectory, candidate.file));
  const text = unwrap([firstWords, ...body].join("\n"));
  return {
    severity: kind === "Error" ? "error" : "warning",
    message: inSubBuild && file && !place ? `In a sub-build, at ${file}:${line ?? 1}: ${text}` : text,
    place,
    notes: places.filter((other) => other !== place).map((other) => ({ place: other, message: "In the call stack" })),
  };
}

/** One line for each paragraph of a CMake message. A sentence that CMake broke around a list of names is joined. */
function unwrap(message: string): string {
  return message
    .split(/\n\s*\n/)
    .map((paragraph) => paragraph.replace(/\n {2}(?! )/g, " ").trim())
    .filter(Boolean)
    .join("\n")
    .replace(/\n(?=[a-z])|(?<=:)\n(?=\S+$)|\n +(?=\S+$)/gm, " ");
}

function placelessProblem(line: string): Problem[] {
  if (echo.test(line)) return [];
  const tool = toolLine.exec(line);
  if (tool?.[2] === "warning") {
    // CMake passes --offload-arch to the link step too, where older clang has no use for it.
    return /argument unused during compilation/.test(line) ? [] : [{ severity: "warning", message: line }];
  }
  const message = tool
    ? line
    : (linkerLine.exec(line)?.[1] ?? /^g?make(?:\[\d+\])?: \*\*\* (No rule .*)/.exec(line)?.[1]);
  if (message) return [{ severity: "error", message }];
  return /cannot open shared object file/.test(line) ? [{ severity: "error", message: line }] : [];
}

function withExplanation(problem: Problem): Problem {
  const explanation = explain(problem.message);
  if (!explanation) return problem;
  const [first, ...rest] = problem.message.split("\n");
  return {
    ...problem,
    message: [first, `Cause: ${explanation.cause}`, `Remedy: ${explanation.remedy}`, ...rest].join("\n"),
  };
}
