import type { Flow, Variables } from "../../values/flow";
import type { Guard } from "../../values/guard";
import { LimitExceeded, limits } from "../../values/limits";
import { concatAll, either, sizeOf, type Text } from "../../values/text";

/** A script is kept as a chain from its last line back, so that adding a line copies nothing. */
interface Link {
  text: Text;
  before?: Link;
  length: number;
  size: number;
}

function extended(before: Link | undefined, text: Text): Link {
  const size = (before?.size ?? 0) + sizeOf(text);
  // Stopping at the line that is too much keeps those before it.
  if (size > limits.valueSize) throw new LimitExceeded("valueSize");
  return { text, before, length: (before?.length ?? 0) + 1, size };
}

function textAfter(start: Link | undefined, last: Link | undefined): Text {
  const texts: Text[] = [];
  for (let link = last; link && link !== start; link = link.before) texts.push(link.text);
  return concatAll(texts.reverse());
}

function merge(condition: Guard, yes: Link | undefined, no: Link | undefined): Link {
  let [shared, other] = [yes, no];
  while (shared !== other) {
    if ((shared?.length ?? 0) >= (other?.length ?? 0)) shared = shared?.before;
    else other = other?.before;
  }
  return extended(shared, either(condition, textAfter(shared, yes), textAfter(shared, no)));
}

/** The texts of the script sections. Lines under a conditional become a choice, even in the middle of a command. */
export class Scripts {
  private readonly lastLinks: Variables<Link>;

  constructor(flow: Flow) {
    this.lastLinks = flow.variables(merge);
  }

  append(name: string, text: Text): void {
    this.lastLinks.set(name, extended(this.lastLinks.get(name), text));
  }

  get(name: string): Text {
    return textAfter(undefined, this.lastLinks.get(name));
  }
}
