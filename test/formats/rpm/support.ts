import { Preprocessor } from "../../../server/src/formats/rpm/preprocessor";
import { Budget } from "../../../server/src/values/budget";
import { Flow } from "../../../server/src/values/flow";
import { and, isDecision } from "../../../server/src/values/guard";
import { outline } from "../../../server/src/values/strings";
import { alternatives, unknown } from "../../../server/src/values/text";

/** Every form of every line in effect, with its guard. Unknown pieces appear as "?". */
export function expandedLines(text) {
  const flow = new Flow();
  const forms = [];
  const ignore = () => {};
  const lines = (expanded) => {
    for (const { guard, value } of alternatives(expanded)) {
      for (const line of outline(value).replaceAll("\uFFFC", "?").split("\n")) {
        if (line.trim()) forms.push({ guard: and(flow.guard, guard), line });
      }
    }
  };
  const listener = { lines, defined: ignore, used: ignore, unread: ignore, output: () => unknown() };
  new Preprocessor({ path: "/demo.spec", text }, { flow, budget: new Budget() }, listener).run();
  return forms.filter(({ guard }) => guard !== false);
}

/** Whether a guard holds in a build with these macros defined outside the spec; undefined when that is unknown. */
export function holdsWith(guard, macros) {
  if (!isDecision(guard)) return guard === "unknown" ? undefined : guard;
  const { kind, subject, value, version } = guard.test;
  const [yes, no] = [holdsWith(guard.yes, macros), holdsWith(guard.no, macros)];
  const name = subject.slice(1);
  if (kind === "opaque" && !/^%\w+$/.test(subject)) return yes === no ? yes : undefined;
  if (kind === "equals") return (subject === "arch" ? value === "x86_64" : value in macros) ? yes : no;
  return (kind === "atLeast" ? Number(macros[name]) >= Number(version) : name in macros) ? yes : no;
}

/** A whole spec around a preamble and a %build section. */
export function spec(preamble, build = "", rest = "") {
  const text = `Name: demo\nVersion: 1.0\n${preamble}\n%description\nA demo.\n%build\n${build}\n${rest}`;
  return { "demo.spec": text };
}
