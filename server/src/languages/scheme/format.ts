import { asString, slice } from "../../values/strings";
import { concatAll, literal, mapForms, unknown as unknownText, type Text } from "../../values/text";
import { itemsOf, joined } from "../functional/lists";
import { text, textOf, type Value } from "../functional/values";

const directives = /~\{(.*?)~\}|~\n\s*|~[^]/gs;

/** Guile's `format`, for `~a`, `~d`, `~%`, `~~` and a loop of one `~a`. From any other directive on, it is unknown. */
export function format(template: Value | undefined, args: Value[]): Text {
  return mapForms(textOf(template), (form) => {
    const characters = asString(form);
    if (characters === undefined) return unknownText();
    const [pieces, rest] = [[] as Text[], [...args]];
    let from = 0;
    for (const { 0: directive, 1: body, index } of characters.matchAll(directives)) {
      pieces.push(slice(form, from, index));
      from = index + directive.length;
      const filled =
        body === undefined ? simple(directive, rest) : loop(slice(form, index + 2, from - 2), rest.shift());
      if (!filled) return concatAll([...pieces, unknownText()]);
      pieces.push(filled);
    }
    return concatAll([...pieces, slice(form, from)]);
  });
}

function simple(directive: string, args: Value[]): Text | undefined {
  if (/^~[ad]$/i.test(directive)) return displayed(args.shift());
  if (directive.startsWith("~\n")) return literal("");
  return directive === "~%" ? literal("\n") : directive === "~~" ? literal("~") : undefined;
}

function displayed(value: Value | undefined): Text {
  if (value?.kind !== "list") return textOf(value);
  return concatAll([literal("("), joined(value.items, literal(" ")), literal(")")]);
}

/** `~{before~aafter~^between~}` */
function loop(body: Text, elements: Value | undefined): Text | undefined {
  const [, before, after] = /^([^~]*)~a([^~]*)(?:~\^[^~]*)?$/i.exec(asString(body) ?? "") ?? [];
  if (before === undefined || after === undefined) return undefined;
  const end = before.length + 2 + after.length;
  const around = (value: Value) =>
    text(concatAll([slice(body, 0, before.length), textOf(value), slice(body, before.length + 2, end)]));
  return joined(
    itemsOf(elements).map((item) => ({ ...item, value: around(item.value) })),
    slice(body, end + 2),
  );
}
