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
// What a token says stands at its end, so its place follows from its length. Named groups would double the time.
const token = new RegExp(
  [
    String.raw`((?:\^|%%?)\s*(?:\[[^\]]*\]\s*)?(?:[\w,-]+=(?=\w))?)`,
    String.raw`@\s*(?:(?:git\.[\w./-]+|[\da-fA-F]{40})=)?(${range}(?:\s*,\s*${range})*)`,
    String.raw`(\+\+|~~|--|[+~-])\s*(${word})`,
    String.raw`(${word}):?(==?)("[^"]*"|'[^']*'|[\w+*.,:=%^~/\\${HOLE}-]+)`,
    String.raw`(${word})`,
    String.raw`\S`,
  ].join("|"),
  "g",
);

export function parseSpec(text: Plain): Spec {
  let node: SpecNode = { variants: [] };
  const spec: Spec = { root: node, dependencies: [] };
  const characters = outline(text);
  token.lastIndex = 0;
  for (let match; (match = token.exec(characters));) {
    const { 1: edge, 2: versions, 3: sign, 4: flag, 5: key, 6: equals, 7: value = "", 8: name } = match;
    const end = token.lastIndex;
    const isUnknown = (flag ?? key ?? name ?? versions)?.includes(HOLE);
    if (edge) spec.dependencies.push((node = { variants: [], vague: edge.includes("when") }));
    else if (isUnknown) node.vague = true;
    else if (versions) node.versions = slice(text, end - versions.length, end);
    else if (sign && flag) node.variants.push({ name: flag, value: sign.startsWith("+"), propagated: sign.length > 1 });
    else if (key) {
      const quote = /^["']/.test(value) ? 1 : 0;
      node.variants.push({
        name: key,
        value: slice(text, end - value.length + quote, end - quote),
        propagated: equals === "==",
      });
    } else if (name && !node.name) node.name = slice(text, match.index + name.lastIndexOf(".") + 1, end);
    else node.vague = true;
  }
  return spec;
}
