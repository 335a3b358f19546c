import { HOLE, outline, slice } from "../../values/strings";
import type { Plain } from "../../values/text";

/** One package in a spec. */
export interface SpecNode {
  name?: Plain;
  /** What follows `@`. */
  versions?: Plain;
  variants: { name: string; value: boolean | Plain; propagated: boolean }[];
  /** Part of it is not known, or is not valid. */
  vague?: boolean;
}

export interface Spec {
  root: SpecNode;
  /** Those after `^` and after `%`. */
  dependencies: SpecNode[];
}

const word = String.raw`[\w${HOLE}][\w.${HOLE}-]*`;
const range = String.raw`(?:(?:=?${word})?:(?:=?${word}(?![\w.-]|\s*=))?|=?${word})`;
const token = new RegExp(
  [
    String.raw`(?<edge>(?:\^|%%?)\s*(?:\[[^\]]*\]\s*)?(?:[\w,-]+=(?=\w))?)`,
    String.raw`@\s*(?:(?:git\.[\w./-]+|[\da-fA-F]{40})=)?(?<versions>${range}(?:\s*,\s*${range})*)`,
    String.raw`(?<sign>\+\+|~~|--|[+~-])\s*(?<flag>${word})`,
    String.raw`(?<key>${word}):?(?<equals>==?)(?:(?<quote>["'])(?<quoted>.*?)\k<quote>|(?<bare>[\w+*.,:=%^~/\\${HOLE}-]+))`,
    String.raw`(?<name>${word})`,
    String.raw`\S`,
  ].join("|"),
  "gd",
);

export function parseSpec(text: Plain): Spec {
  let node: SpecNode = { variants: [] };
  const spec: Spec = { root: node, dependencies: [] };
  for (const match of outline(text).matchAll(token)) {
    const { edge, versions, sign, flag, key, equals, name } = match.groups ?? {};
    const part = (group: string) => {
      const bounds = match.indices?.groups?.[group];
      return bounds && slice(text, ...bounds);
    };
    const isUnknown = (flag ?? key ?? name ?? versions)?.includes(HOLE);
    if (edge) spec.dependencies.push((node = { variants: [], vague: edge.includes("when") }));
    else if (isUnknown) node.vague = true;
    else if (versions) node.versions = part("versions");
    else if (sign && flag) node.variants.push({ name: flag, value: sign.startsWith("+"), propagated: sign.length > 1 });
    else if (key)
      node.variants.push({ name: key, value: part("bare") ?? part("quoted") ?? [], propagated: equals === "==" });
    else if (name && !node.name)
      node.name = slice(text, match.index + name.lastIndexOf(".") + 1, match.index + name.length);
    else node.vague = true;
  }
  return spec;
}
