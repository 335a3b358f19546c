import { recordFlags } from "../../../model/flags";
import type { Link } from "../../../model/model";
import { recordPaths } from "../../../model/paths";
import { recordLinked } from "../../../model/uses";
import { and } from "../../../values/guard";
import { split } from "../../../values/lists";
import type { Span } from "../../../values/span";
import { asString, outline } from "../../../values/strings";
import { alternatives, empty } from "../../../values/text";
import { keywords, Sections, take, type Arg, type Call, type Commands } from "../call";
import type { Evaluation } from "../evaluation";
import { generatedItems } from "../generatorExpressions";
import { targetName } from "../targets";
import { meantWords } from "../words";
import { isUnrelatedPackage } from "./harmless";

/** Runs `use` for each target that the first argument may name, with the arguments after it. */
export function forEachTarget(
  { args }: Pick<Call, "args">,
  evaluation: Evaluation,
  use: (name: string, args: Arg[]) => void,
): void {
  const [[target], rest] = take(args, 1);
  evaluation.forEachForm(target?.value ?? empty, (form) => use(targetName(form), rest));
}

function namesUnderLinkOnly(args: Arg[]): Set<string | undefined> {
  const expressions = args.filter(({ word }) => word?.includes("LINK_ONLY"));
  return new Set(
    expressions.flatMap(({ word = "" }) => [...word.matchAll(/\$<LINK_ONLY:([^<>]+)>/g)].map(([, name]) => name)),
  );
}

function linkOnly(scope: Link["scope"], { policies }: Evaluation): Pick<Link, "scope" | "isLinkOnly"> {
  return policies.honoursLinkOnly || scope === "interface" ? { scope, isLinkOnly: true } : { scope: "private" };
}

export function addLinks(target: string, args: Arg[], scope: Link["scope"], span: Span, evaluation: Evaluation): void {
  if (args.length === 0) return;
  const { recorder, targets, flow } = evaluation;
  const artifacts = targets.named(target, flow.guard);
  if (artifacts.length === 0 && target.includes("…")) recorder.unread("what a target of unknown name links", { span });
  const linkedOnly = namesUnderLinkOnly(args);
  for (const item of meantWords(generatedItems(args))) {
    for (const { guard: own, value } of alternatives(item.value)) {
      const place = { span, guard: and(item.guard, own) };
      const fact = recorder.fact(place);
      const text = outline(value);
      if (fact.guard === false || /^(debug|optimized|general|)$/.test(text)) continue;
      const name = asString(value) ?? (targets.isOwn(targetName(value)) ? targetName(value) : undefined);
      const unrelated = text.includes("::") && isUnrelatedPackage(text.replace(/::.*/s, ""));
      const link = { name, ...fact, scope, unrelated };
      if (linkedOnly.has(text)) Object.assign(link, linkOnly(scope, evaluation));
      for (const each of artifacts) recorder.revise((draft) => draft.artifactOf(each)?.links.push(link));
      if (text.startsWith("-")) recordFlags(recorder, split(value, " "), { phase: "link", artifact: target }, place);
      else if (!targets.isTestedFor(text, fact.guard)) {
        const known = recorder.unit.uses.length;
        recordLinked(recorder, value, target, place);
        // Another directory's target, or whoever links an interface, may see other packages than this directory.
        if (
          scope !== "interface" &&
          artifacts.length > 0 &&
          artifacts.every((each) => each.home === evaluation.directories)
        ) {
          for (const use of recorder.unit.uses.slice(known))
            if (use.how === "imported-target") use.directory = evaluation.directories;
        }
        recordPaths(recorder, value, "needed", place);
      }
    }
  }
}

export const linkScopes = new Map<string, Link["scope"]>([
  ["", "public"],
  ["PUBLIC", "public"],
  ["PRIVATE", "private"],
  ["INTERFACE", "interface"],
  ["LINK_PUBLIC", "public"],
  ["LINK_PRIVATE", "private"],
  ["LINK_INTERFACE_LIBRARIES", "interface"],
]);
const scopeKeywords = keywords([...linkScopes.keys()].join(" "));

export const linkCommands: Commands = {
  target_link_libraries(call, evaluation) {
    forEachTarget(call, evaluation, (name, args) => {
      for (const { keyword, value } of new Sections(args, scopeKeywords).all) {
        addLinks(name, value, linkScopes.get(keyword) ?? "public", call.span, evaluation);
      }
    });
  },
};
