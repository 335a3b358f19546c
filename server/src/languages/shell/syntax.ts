import type { Guarded } from "../../values/guard";
import type { Span } from "../../values/span";
import type { Text } from "../../values/text";

/** `$name`, or `${name...}` with its operator. */
export interface Parameter {
  kind: "parameter";
  name: string;
  /** Where the name was written. */
  span?: Span;
  quoted: boolean;
  /** "#" asks for a length, "!" for an indirection or for keys. */
  prefix?: string;
  index?: WordSyntax;
  operator?: string;
  operand: Part[];
  /** What follows the second "/" or ":". */
  second?: Part[];
}

export type Part =
  | { kind: "text"; text: Text; quoted: boolean }
  | Parameter
  | { kind: "substitution"; body: Statement[]; quoted: boolean; span?: Span }
  | { kind: "arithmetic"; parts: Part[] }
  /** A choice of the text that was parsed, such as a spec's `%if`. */
  | { kind: "choice"; options: Guarded<Part[]>[] }
  /** Blanks inside a choice. */
  | { kind: "break" }
  /** An unquoted semicolon inside a list of targets, which the author did not mean to end the command. */
  | { kind: "cut"; text: Text };

export interface WordSyntax {
  parts: Part[];
  /** As written, with a HOLE for each symbol or choice. */
  raw: string;
  span?: Span;
}

export interface AssignmentSyntax {
  name: string;
  nameSpan?: Span;
  index?: WordSyntax;
  append: boolean;
  /** The items of `name=(...)`, or the one value. */
  value: { key?: WordSyntax; word: WordSyntax }[] | WordSyntax;
  span?: Span;
}

export interface Redirections {
  /** A here-string or a process substitution; "unknown" for a file or a here-document. */
  input?: WordSyntax | "unknown";
  /** A here-document, as it is written. Its text is filled in once the parser has passed the command's line. */
  document?: { text: Text };
  divertsOutput?: boolean;
}

export interface SimpleCommand {
  kind: "simple";
  /** Those before the name, or the arguments of `local`, `export` and their like. */
  assignments: AssignmentSyntax[];
  words: WordSyntax[];
}

export type Command =
  | SimpleCommand
  | { kind: "pipeline"; stages: Statement[]; negated: boolean }
  | { kind: "chain"; first: Statement; rest: { operator: "&&" | "||"; statement: Statement }[] }
  | { kind: "group" | "subshell"; body: Statement[] }
  | { kind: "if"; condition: Statement[]; body: Statement[]; otherwise: Statement[] }
  | { kind: "while" | "until"; condition: Statement[]; body: Statement[] }
  | { kind: "for"; variable: WordSyntax; words?: WordSyntax[]; body: Statement[] }
  | { kind: "case"; subject: WordSyntax; arms: { patterns: WordSyntax[]; body: Statement[]; fallsThrough: boolean }[] }
  | { kind: "function"; name: string; body: Statement }
  | { kind: "test"; words: WordSyntax[] }
  | { kind: "arithmetic"; parts: Part[] }
  /** A choice of the text that was parsed, whose options are whole commands. */
  | { kind: "choice"; options: Guarded<Statement[]>[] };

/** `start` and `end` are offsets in the outline of the text that was parsed. */
export type Statement = Command & Redirections & { start: number; end: number; span?: Span };

export interface Script {
  statements: Statement[];
  /** Whether a quote or a bracket was left open, so that something may have been misread. */
  broken: boolean;
}

export const declaringCommands = new Set(["declare", "typeset", "local", "export", "readonly"]);
