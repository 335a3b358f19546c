export interface Range {
  start: number;
  end: number;
}

/** The node of one kind, such as `Node<"call">`. */
export type Node<Kind extends (Expression | Statement)["kind"]> = Extract<Expression | Statement, { kind: Kind }>;

export type CollectionType = "list" | "tuple" | "set";
export type Name = Range & { kind: "name"; name: string };

export type Expression = Range &
  (
    | Name
    | { kind: "integer"; value: number }
    | { kind: "constant"; value: boolean | undefined }
    /** What is never evaluated, such as a float, or stands in for something half-typed. */
    | { kind: "unknown" }
    /** `content` is what stands between the quotes. */
    | { kind: "string"; content: Range; isRaw: boolean; fields?: Field[] }
    | { kind: "adjacentStrings"; strings: Expression[] }
    | { kind: "parenthesized"; value: Expression }
    | { kind: "collection"; type: CollectionType; elements: Expression[] }
    | { kind: "dict"; entries: (Pair | Unpacked)[] }
    | { kind: "comprehension"; type: CollectionType; element: Expression; clauses: ComprehensionClause[] }
    | { kind: "dictComprehension"; pair: Pair; clauses: ComprehensionClause[] }
    | { kind: "starred"; value: Expression }
    | { kind: "attribute"; owner: Expression; name: string }
    | { kind: "subscript"; owner: Expression; key: Expression }
    | { kind: "slice"; bounds: (Expression | undefined)[] }
    | { kind: "call"; callee: Expression; args: Argument[] }
    | { kind: "unary"; operator: string; operand: Expression }
    | { kind: "binary"; operator: string; left: Expression; right: Expression }
    | { kind: "logical"; operator: "and" | "or"; left: Expression; right: Expression }
    | { kind: "comparison"; first: Expression; links: ComparisonLink[] }
    | { kind: "conditional"; yes: Expression; condition: Expression; no: Expression }
    | { kind: "walrus"; target: Expression; value: Expression }
    | { kind: "lambda"; parameters: Parameter[]; body: Expression }
    | { kind: "yield"; value?: Expression; isFrom: boolean }
  );

/** `{value!conversion:specification}` in an f-string. */
export interface Field extends Range {
  value: Expression;
  /** `{value=}`. */
  showsSource: boolean;
  conversion: string;
  specification: string;
}

/** `< b` in `a < b < c`. */
export interface ComparisonLink extends Range {
  operator: string;
  operand: Expression;
}

export type Pair = Range & { kind: "pair"; key: Expression; value: Expression };
/** `**value`. */
export type Unpacked = Range & { kind: "unpacked"; value: Expression };
export type Argument = Expression | Unpacked | (Range & { kind: "keyword"; name: string; value: Expression });

/** `for target in value`, or `if value` where there is no target. */
export interface ComprehensionClause extends Range {
  target?: Expression;
  value: Expression;
}

export interface Parameter extends Range {
  name: string;
  collects?: "positional" | "keywords";
  byDefault?: Expression;
}

/** A header with its body, such as `elif ...:` or `finally:`. */
export interface Clause extends Range {
  condition?: Expression;
  body: Statement[];
}

export interface Manager extends Range {
  value: Expression;
  target?: Expression;
}

export interface ImportedName {
  name: string;
  alias?: string;
}

export type Statement = Range &
  (
    | { kind: "expression"; value: Expression }
    /** `a = b = value`, or `a += value` with the operator "+". */
    | { kind: "assignment"; targets: Expression[]; operator?: string; value: Expression }
    | { kind: "return"; value?: Expression }
    | { kind: "raise" }
    | { kind: "break" }
    | { kind: "continue" }
    /** Anything without an effect on values, such as `pass` and `assert`, and what is half-typed. */
    | { kind: "pass" }
    | { kind: "del"; targets: Expression[] }
    | { kind: "global"; names: string[] }
    | { kind: "nonlocal"; names: string[] }
    | { kind: "import"; from?: string; names: ImportedName[]; takesAll: boolean }
    | { kind: "if"; clauses: Clause[] }
    | { kind: "for"; target?: Expression; items: Expression; body: Statement[]; otherwise?: Clause }
    | { kind: "while"; condition: Expression; body: Statement[]; otherwise?: Clause }
    | { kind: "try"; body: Statement[]; handlers: Clause[]; otherwise?: Clause; cleanUp?: Clause }
    | { kind: "with"; managers: Manager[]; body: Statement[] }
    | { kind: "match"; cases: Clause[] }
    | { kind: "def"; decorators: Expression[]; name: Name; parameters: Parameter[]; body: Statement[] }
    | { kind: "class"; name: Name; bases: Argument[]; body: Statement[] }
  );
