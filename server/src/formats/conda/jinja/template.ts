import { recordPossibleGpus, recordVariable } from "../../../model/gpuLists";
import type { Recorder } from "../../../model/recorder";
import { recordVersionTests } from "../../../model/versionTests";
import { isRocmVersion, namesRocmVersion, recordReleaseVariable } from "../../../model/versions";
import type { Variables } from "../../../values/flow";
import { always, assuming, sameGuard, type Guard, type Guarded } from "../../../values/guard";
import { join } from "../../../values/lists";
import type { Span } from "../../../values/span";
import { upToLimit } from "../../../values/stages";
import { asString, outline, slice, spanOf } from "../../../values/strings";
import { concatAll, either, empty, literal, type Text } from "../../../values/text";
import type { Reading } from "../../format";
import { evaluateExpression } from "./expressions";
import { parseTemplate, type Clause, type Dialect, type TemplateNode } from "./syntax";
import { eitherValue, text, textOf, truthOf, unknownValue, type Value } from "./values";

/** A stretch of a template's output. Both sides of an undecided condition are there, one after the other. */
export type Segment = Guarded<Text>;

/** The segments as one text, as it is where `assumption` holds. */
export function textOfSegments(segments: Segment[], assumption: Guard): Text {
  const runs: { guard: Guard; parts: Text[] }[] = [];
  for (const { guard, value } of segments) {
    const last = runs.at(-1);
    if (last && sameGuard(last.guard, guard)) last.parts.push(value);
    else runs.push({ guard, parts: [value] });
  }
  return concatAll(
    runs.map(({ guard, parts }) =>
      either(sameGuard(guard, assumption) || assuming(guard, assumption), concatAll(parts), empty),
    ),
  );
}

/** Renders the Jinja of a recipe. `given` supplies the names that the recipe does not set. */
export class Template {
  private readonly scopes: Variables<Value>[] = [];
  private output: Segment[] = [];

  constructor(
    private readonly recorder: Recorder,
    private readonly reading: Reading,
    private readonly dialect: Dialect,
    private readonly given: (name: string) => Value,
  ) {
    this.enter();
  }

  /** `selected` gives the guard of the line that holds a tag or a stretch of text. */
  segments(source: Text, selected?: (written: Text) => Iterable<Segment>): Segment[] {
    this.selected = selected ?? this.selected;
    const nodes: TemplateNode[] = [];
    upToLimit(this.reading, () => parseTemplate(source, this.dialect, this.reading.budget, nodes));
    return this.capture(() => upToLimit(this.reading, () => this.run(nodes)));
  }

  render(source: Text): Text {
    return textOfSegments(this.segments(source), this.reading.flow.guard);
  }

  evaluate(source: Text): Value {
    const rocmVersions = new Set<Value>();
    const lookUp = (name: string, written: Text) => {
      const [value, span] = [this.get(name), spanOf(written)];
      this.recorder.unit.reads.add(name);
      if (span) recordVariable(this.recorder, name, listed(value), { span });
      if (!namesRocmVersion(name)) return value;
      // A copy, since other names may hold the very same value.
      const own = { ...value };
      rocmVersions.add(own);
      return own;
    };
    const orderedAsString = (value: Value, bound: Text) => {
      const [number, span] = [asString(bound), spanOf(bound)];
      if (rocmVersions.has(value) && span && number && isRocmVersion(number))
        recordVersionTests(this.recorder, [{ number, asStrings: true, span }], false);
    };
    this.reading.budget.step(spanOf(source));
    return evaluateExpression(source, { lookUp, orderedAsString }, this.reading.budget);
  }

  /** Sets a variable whose name is written at `span`. */
  define(name: string, value: Value, span: Span = this.recorder.unit.span): void {
    this.scopes.at(-1)?.set(name, value);
    recordPossibleGpus(this.recorder, name, listed(value), { span });
    recordVariable(this.recorder, name, listed(value), { span });
    if (namesRocmVersion(name)) recordReleaseVariable(this.recorder, name, textOf(value), { span });
  }

  private selected = (written: Text): Iterable<Segment> => [always(written)];

  /** The guard of the line on which a tag starts. */
  private guardOf(tag: Text): Guard {
    const [line] = this.selected(tag);
    return line?.guard ?? true;
  }

  private get(name: string, depth = this.scopes.length): Value {
    return this.scopes.findLast((scope, at) => at < depth && scope.get(name))?.get(name) ?? this.given(name);
  }

  private enter(): Variables<Value> {
    const depth = this.scopes.length;
    const scope = this.reading.flow.variables<Value>((condition, yes, no, name) =>
      eitherValue(condition, yes ?? this.get(name, depth), no ?? this.get(name, depth)),
    );
    this.scopes.push(scope);
    return scope;
  }

  private runWith(bound: [string, Value][], nodes: TemplateNode[]): void {
    this.reading.budget.step(undefined, bound.length);
    const scope = this.enter();
    for (const [name, value] of bound) scope.set(name, value);
    this.run(nodes);
    this.scopes.pop();
  }

  private capture(run: () => void): Segment[] {
    const [outer, output] = [this.output, []];
    this.output = output;
    run();
    this.output = outer;
    return output;
  }

  private run(nodes: TemplateNode[]): void {
    const { flow, budget } = this.reading;
    budget.step();
    for (const node of nodes) {
      if (node.kind === "block") {
        const guard = node.clauses[0].keyword !== "set" || this.guardOf(node.clauses[0].header);
        flow.when(guard, () => budget.nested(() => this.runBlock(node.clauses)));
        continue;
      }
      const segments =
        node.kind === "text" ? this.selected(node.text) : [{ guard: this.guardOf(node.text), value: node.text }];
      for (const { guard, value } of segments) {
        flow.when(guard, () => {
          const printed = node.kind === "text" ? value : textOf(this.evaluate(value));
          budget.step(undefined, 2 + outline(printed).length / 8);
          this.output.push({ guard: flow.guard, value: printed });
        });
      }
    }
  }

  private runBlock([clause, ...rest]: Clause[]): void {
    if (!clause) return;
    const { keyword, header, body } = clause;
    if (keyword === "if" || keyword === "elif") {
      const otherwise = () => this.reading.budget.nested(() => this.runBlock(rest));
      this.reading.flow.branch(truthOf(this.evaluate(header)), () => this.run(body), otherwise);
    } else if (keyword === "set") this.runSet(clause);
    else if (keyword === "for") this.runFor(clause);
    else if (keyword === "macro") this.defineMacro(clause);
    else if (keyword === "else") this.run(body);
    else {
      this.recorder.unread(`the ${keyword} tag`, { span: spanOf(header) ?? this.recorder.unit.span });
      this.forgetChangedList(header);
    }
  }

  /** `list.append(...)` and its like change their list in place. */
  private forgetChangedList(expression: Text): void {
    const name = /^(\w+)\.(append|extend|insert|remove|pop)\(/.exec(outline(expression))?.[1];
    if (name) this.scopes.findLast((scope) => scope.get(name))?.set(name, unknownValue);
  }

  private runSet({ header, body }: Clause): void {
    const [whole = "", names = "", equals] = /^([^=]*)(=\s*)?/.exec(outline(header)) ?? [];
    const expression = slice(header, whole.length);
    this.forgetChangedList(expression);
    const value = equals ? this.evaluate(expression) : this.captured(() => this.run(body));
    const targets = [...names.matchAll(/\w+/g)];
    targets.forEach(({ 0: name, index }, position) => {
      const item = targets.length === 1 ? value : value.kind === "list" ? value.items[position] : undefined;
      this.define(name, item ?? unknownValue, spanOf(slice(header, index, index + name.length)));
    });
  }

  private runFor({ header, body }: Clause): void {
    const [whole = "", names = ""] = /^([\w, ]+?) in\b/.exec(outline(header)) ?? [];
    const list = this.evaluate(slice(header, whole.length));
    recordPossibleGpus(this.recorder, names, listed(list), { span: spanOf(header) ?? this.recorder.unit.span });
    const targets = names.match(/\w+/g) ?? [];
    const items = list.kind === "list" ? list.items : [unknownValue];
    items.forEach((item, index) => {
      const parts = targets.length === 1 ? [item] : item.kind === "list" ? item.items : [];
      const bound = targets.map((name, position): [string, Value] => [name, parts[position] ?? unknownValue]);
      const isAt = (position: number): Value => ({
        kind: "truth",
        guard: list.kind === "list" ? index === position : "unknown",
      });
      this.runWith([...bound, ["loop.first", isAt(0)], ["loop.last", isAt(items.length - 1)]], body);
    });
  }

  private defineMacro({ header, body }: Clause): void {
    const [name = "", ...parameters] = outline(header).match(/(?<=^|[(,]\s*)\w+/g) ?? [];
    const call = (positional: Value[], named: Map<string, Value>) => {
      const bound = parameters.map((each, at): [string, Value] => [
        each,
        positional[at] ?? named.get(each) ?? unknownValue,
      ]);
      return this.captured(() => this.runWith(bound, body));
    };
    this.scopes.at(-1)?.set(name, { kind: "function", call });
  }

  private captured(run: () => void): Value {
    return text(textOfSegments(this.capture(run), this.reading.flow.guard));
  }
}

function listed(value: Value): Text {
  return value.kind === "list"
    ? join(
        value.items.map((item) => always(textOf(item))),
        literal(";"),
      )
    : textOf(value);
}
