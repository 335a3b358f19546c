import type { Component, Ecosystem } from "../catalog/components";
import type { SourceFile } from "../languages/source";
import type { Unit } from "../model/model";
import type { Remedy } from "../rules/rule";
import type { Span } from "../values/span";
import type { Cursor } from "./cursor";
import type { Edit } from "./edits";
import type { Lexicon } from "./lexicon";

/** A kind of name that completion knows. */
export type NameKind = "target" | "package" | "importedTarget" | "cmakeVariable" | "environmentVariable";

/** How the names offered at one position differ from the usual ones. */
export interface Expectation {
  /** The only names that are valid there. */
  only?: string[];
  /** What must be written before each name. */
  prefix?: string;
  /** Whose package names belong there, if not the file's own. */
  ecosystem?: Unit["ecosystem"];
  /** Whether packages that only serve at run time belong there too. */
  atRunTime?: boolean;
}

/** What a fix is rendered in: the file of the place that it concerns, and the unit that has the finding. */
export interface Site {
  file: SourceFile;
  unit: Unit;
  lexicon: Lexicon;
}

export interface Need {
  component: Component;
  /** The package that holds it, in the unit's ecosystem. */
  name: string;
  neededAt: Span;
}

/** Ways to write one fix, best first. The first that proves to mend the finding is offered. */
export type Renderings = Iterable<Edit[]>;

export type Renderer<Intent extends Remedy["intent"]> = (
  site: Site,
  remedy: Extract<Remedy, { intent: Intent }>,
) => Renderings;

export const tokenTypes = [
  "comment",
  "string",
  "keyword",
  "function",
  "variable",
  "property",
  "number",
  "enumMember",
  "type",
] as const;

export interface Token {
  type: (typeof tokenTypes)[number];
  start: number;
  end: number;
}

/** What a format adds to the editing help that all formats share. It must work on half-typed text. */
export interface Editing {
  lexicon: Lexicon;
  ecosystem: Ecosystem | "cmake";
  /** Whether a value can be written without quotes. */
  bareWords: boolean;
  /** Whether a name of each kind belongs at the cursor. Positions on command lines and in target lists need no entry. */
  expects: Partial<Record<NameKind, (cursor: Cursor) => Expectation | boolean>>;
  /** The start of the line above which a comment can stand, where the lexicon's logical lines do not tell. */
  statementStart?(file: SourceFile, offset: number): number;
  depend?(site: Site, need: Need): Renderings;
  /** The intents that it can write. Where it has no "protect-list", a shell's quotes do that. */
  fixes?: { [Intent in Remedy["intent"]]?: Renderer<Intent> };
  /** For a language that editors may not know. Tokens come in order and do not overlap. */
  colours?: { language: string; tokens(file: SourceFile): Token[] };
}
