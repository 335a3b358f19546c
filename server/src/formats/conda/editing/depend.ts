import { followsRocmVersion } from "../../../catalog/components";
import type { Need, Renderings, Site } from "../../../editing/editing";
import { insertion, lineAt, lineBelow, lineEnd, lineStart, type Edit } from "../../../editing/edits";
import { neighbours } from "../../../editing/fixes/neighbours";
import type { SourceFile } from "../../../languages/source";
import { entriesOf, type Entry } from "./entries";

const bound = /(?:[<>=!~]+\s*)?(?:\$?\{\{.*?\}\}|[\w.*+])+/.source;
/** What follows it is a build string, which fits only its own package. */
const versionConstraint = new RegExp(`^\\s*${bound}(?:\\s*[,|]\\s*${bound})*`);

/** The key of the list of requirements that the end of `text` lies in. */
export function listAtEnd(text: string): string | undefined {
  const keys = [...text.matchAll(/^[ \t]*(?:- )?(\w+):/gm)].map((match) => match[1] ?? "");
  const key = keys.findLast((each) => !["if", "then", "else"].includes(each));
  const isList = /^(build|host|run|run_constrained|requires)$/.test(key ?? "");
  return isList && keys.includes(key === "requires" ? "test" : "requirements") ? key : undefined;
}

function selectorAt({ text }: SourceFile, offset: number): string {
  return /\s*#\s*\[.*\](?=\s*(#.*)?$)/.exec(lineAt(text, offset))?.[0] ?? "";
}

/** Adds a name to the `host` list of a section, which it makes if there is none. */
function addToHost(file: SourceFile, section: Entry, following: Entry[], name: string): Edit | undefined {
  const end = following.findIndex(({ indent }) => indent.length <= section.indent.length);
  const body = following.slice(0, end < 0 ? undefined : end);
  const [first] = body;
  // Keys that are merged in may hold a list that a new one would hide.
  if (section.value || !first?.key || first.isItem || /^\s*<<:/m.test(file.text.slice(section.end, body.at(-1)?.end)))
    return undefined;
  const step = first.indent.slice(section.indent.length);
  const below = ({ start }: Entry, lines: string[]) =>
    insertion(file, lineEnd(file.text, start), lines.map((line) => `\n${line}${selectorAt(file, start)}`).join(""));

  const host = body.find(({ key }) => key === "host");
  if (!host) return below(section, [`${first.indent}host:`, `${first.indent}${step}- ${name}`]);
  if (host.value) {
    const opening = /^[^:]*:\s*\[(?=(\s*\])?)/.exec(file.text.slice(host.start, host.end));
    return opening ? insertion(file, host.start + opening[0].length, opening[1] ? name : `${name}, `) : undefined;
  }
  const next = body[body.indexOf(host) + 1];
  return below(host, [`${next?.isItem ? next.indent : host.indent + step}- ${name}`]);
}

export function* depend(site: Site, need: Need): Renderings {
  const { file } = site;
  const afterName = (offset: number) => /^\s*- +[\w.-]+([^#]*)/.exec(lineAt(file.text, offset))?.[1];
  const isInHost = (offset: number) => listAtEnd(file.text.slice(0, lineStart(file.text, offset))) === "host";
  for (const { span, name } of neighbours(
    site,
    need,
    ({ span }) => isInHost(span.start) && afterName(span.start) !== undefined,
  )) {
    const isInStep = followsRocmVersion("conda", name) && followsRocmVersion("conda", need.name);
    const pin = isInStep ? versionConstraint.exec(afterName(span.start) ?? "")?.[0] : "";
    yield [lineBelow(file, span, `- ${need.name}${pin ?? ""}${selectorAt(file, span.start)}`)];
  }
  const entries = entriesOf(file);
  const index = entries.findIndex(({ key, isItem }) => key === "requirements" && !isItem);
  const section = entries[index];
  const edit = section && addToHost(file, section, entries.slice(index + 1), need.name);
  if (edit) yield [edit];
}
