import { series } from "../catalog/releases";
import { ROCM, versionStartsWith } from "../values/conditions";
import { and, anyOf, exclude, under, type Guard } from "../values/guard";
import { split } from "../values/lists";
import { outline, slice, spanOf } from "../values/strings";
import { alternatives, somePiece, type Plain, type Text } from "../values/text";
import type { RocmPath } from "./model";
import { within, type Place, type Recorder } from "./recorder";

const writtenRoot = /(?<=^|[=,]|^-[A-Za-z]+)\/opt\/rocm(?:(?:-|\/core-)(\d+\.\d+(?:\.\d+)?))?(?=\/|$)/;

function findRoot(path: Plain): { start: number; end: number; root?: string; version?: string } | undefined {
  const written = writtenRoot.exec(outline(path));
  if (written) {
    return { start: written.index, end: written.index + written[0].length, root: written[0], version: written[1] };
  }
  const index = path.findIndex((piece) => piece.kind === "symbol" && piece.meaning.is === "rocm-root");
  const start = outline(path.slice(0, index)).length;
  return index < 0 ? undefined : { start, end: start + 1 };
}

/** Whether a word names the include or library directory right under a ROCm root. */
export function isInRootDirectory(word: Text): boolean {
  return alternatives(word).some(({ value }) => {
    const found = findRoot(value);
    return !!found && /^(\/(include|lib|lib64))?\/?$/.test(outline(value).slice(found.end));
  });
}

function recordSoname(recorder: Recorder, word: Plain, place: Place): void {
  const match = /libamdhip64\.so\.(\d+)(?=$|[.(])/.exec(outline(word));
  if (!match) return;
  const owners = series.filter((each) => each.hipSoname === Number(match[1]));
  if (owners.length === 0) return;
  recorder.unit.claims.push({
    kind: "soname",
    ...recorder.fact(place),
    subject: match[0],
    accepts: anyOf(owners.map((each) => versionStartsWith(ROCM, each.version))),
    origin: spanOf(slice(word, match.index, match.index + match[0].length)),
  });
}

/**
 * A value that holds paths or library files, alone or in a list. Among several entries of a "search", each is spare.
 * Never pass a pattern, such as an argument of sed.
 */
export function recordPaths(recorder: Recorder, value: Text, use: RocmPath["role"] | "search", place: Place): void {
  const concerned = somePiece(value, (piece) =>
    piece.kind === "literal" ? /rocm|amdhip64/.test(piece.text) : piece.meaning.is === "rocm-root",
  );
  if (!concerned) return;
  const entries = split(value, "; \t\n:");
  const roots = entries
    .flatMap(({ guard, value: entry }) => under(guard, alternatives(entry)))
    .flatMap(({ guard, value: path }) => {
      const found = findRoot(path);
      return found ? { guard, root: found.root } : [];
    });
  // However many directories are searched, a CMake project that names just one install means that one.
  const isOnlyInstall = (root: string, guard: Guard) =>
    use === "search" &&
    recorder.unit.ecosystem === "cmake" &&
    roots.every((other) => other.root === root || exclude(other.guard, guard));
  for (const entry of entries) {
    const hasCompany = () => entries.some((other) => other !== entry && !exclude(other.guard, entry.guard));
    const role = use === "search" ? (hasCompany() ? "spare" : "needed") : use;
    for (const { guard, value: path } of alternatives(entry.value)) {
      const here = within(place, and(entry.guard, guard));
      if (role === "needed") recordSoname(recorder, path, here);
      const found = findRoot(path);
      if (!found) continue;
      const { start, end, root, version } = found;
      const rootText = slice(path, start, end);
      const restText = slice(path, end);
      const fact = recorder.fact(here);
      recorder.unit.paths.push({ root, ...fact, rootText, version, rest: outline(restText), restText, role });
      if (root && version && (role === "needed" || isOnlyInstall(root, and(entry.guard, guard)))) {
        const origin = spanOf(slice(rootText, root.length - version.length));
        const accepts = versionStartsWith(ROCM, version);
        recorder.unit.claims.push({ kind: "path", ...fact, subject: root, accepts, exact: version, origin });
      }
    }
  }
}
