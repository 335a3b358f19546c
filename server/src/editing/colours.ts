import { componentOfTarget } from "../catalog/components";
import { findGpu } from "../catalog/gpus";
import type { Token } from "./editing";

const rocmWord = /(?<![\w./-])(?:(gfx[\w-]+)(?::\w+[+-])*|[\w-]+::[\w-]+)(?![\w./])/g;

function rocmWords(text: string): Token[] {
  return [...text.matchAll(rocmWord)].flatMap(({ 0: word, 1: processor, index: start }): Token | [] => {
    const isKnown = processor ? findGpu(processor) : componentOfTarget(word);
    return isKnown ? { type: processor ? "enumMember" : "type", start, end: start + word.length } : [];
  });
}

/** Sets GPU targets and imported targets apart, as the injection grammars do where there is a grammar. */
export function withRocmWords(text: string, tokens: Token[]): Token[] {
  const result: Token[] = [];
  const addWords = (start: number, end: number, type?: Token["type"]) => {
    let from = start;
    for (const word of rocmWords(text.slice(start, end))) {
      if (type) result.push({ type, start: from, end: start + word.start });
      from = start + word.end;
      result.push({ type: word.type, start: start + word.start, end: from });
    }
    if (type) result.push({ type, start: from, end });
  };

  let position = 0;
  for (const token of tokens) {
    addWords(position, token.start);
    if (token.type === "string") addWords(token.start, token.end, "string");
    else result.push(token);
    position = token.end;
  }
  addWords(position, text.length);
  return result;
}
