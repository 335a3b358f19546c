import type { Shell } from "../../languages/shell/shell";
import type { Dependency } from "../../model/model";
import { recordPackage, requestOfBound } from "../../model/packageLists";
import { and, not, type Guard } from "../../values/guard";
import { split } from "../../values/lists";
import { meaningOf, outline, slice } from "../../values/strings";
import { alternatives, literal, type Plain } from "../../values/text";
import { useGuard } from "./useFlags";

/** A bracketed part of a dependency list. */
interface Group {
  guard: Guard;
  /** In `|| ( ... )`: where no earlier member was taken. */
  untaken?: Guard;
  optional?: boolean;
}

const atom = /^([<>]=?|[=~])?([^:[]+?)(?:-(\d[\w.]*(?:-r\d+)?\*?|\uFFFC[^:[]*))?(?::([^[]*))?(\[.*)?$/d;
/** The libraries whose kernels are built for the targets in their own USE flags. */
const hasOwnTargets = /\/(roc(BLAS|FFT|RAND|SPARSE|SOLVER)|rccl|miopen)$/;

/** The atoms of a variable such as DEPEND, each under the USE conditions around it. */
export function recordDependencies(shell: Shell, variable: string, phase: Dependency["phase"]): void {
  const { flow, budget } = shell.reading;
  const groups: Group[] = [];
  let heading = "";
  for (const word of split(shell.get(variable), " \t\n")) {
    budget.step();
    const token = outline(word.value);
    if (token === ")") groups.pop();
    else if (token === "||" || /^[^[]*\?$/.test(token)) heading = token;
    else {
      const group = groups.at(-1) ?? { guard: true };
      let guard = and(group.guard, word.guard);
      if (group.untaken !== undefined) {
        const taken = flow.undecidable();
        guard = and(guard, and(group.untaken, taken));
        group.untaken = and(group.untaken, not(taken));
      }
      if (token === "(") {
        if (heading.endsWith("?")) guard = and(guard, useGuard(shell, heading.slice(0, -1)));
        const isChoice = heading === "||";
        groups.push({ guard, untaken: isChoice || undefined, optional: isChoice || group.optional });
      } else {
        for (const form of alternatives(word.value)) {
          recordAtom(shell, form.value, { phase, optional: group.optional }, and(guard, form.guard));
        }
      }
      heading = "";
    }
  }
}

function recordAtom(shell: Shell, text: Plain, more: Pick<Dependency, "phase" | "optional">, guard: Guard): void {
  const meaning = meaningOf(text);
  const isInterpreter = meaning?.is === "input" && /^(PYTHON|DISTUTILS|LUA)_DEPS$/.test(meaning.name);
  const match = atom.exec(outline(text));
  if (!match || isInterpreter || outline(text).startsWith("!")) return;
  const part = (index: number) => slice(text, ...(match.indices?.[index] ?? [0, 0]));
  const [, operator, name = "", , slot = "", flags = ""] = match;
  // ROCm's packages have their release series as their sub-slot.
  const series = /^0\/\d+\.\d+=?$/.test(slot) ? slice(part(4), 2, slot.replace("=", "").length) : [];
  const bound = operator ? requestOfBound([...literal(operator.replace("~", "=")), ...part(3)]) : undefined;
  const version = bound?.exact ? bound : (requestOfBound(series) ?? bound);
  const choosesTargets = shell.scopes.own("ROCM_USEDEP") && hasOwnTargets.test(name);
  const targets = choosesTargets ? (/amdgpu_targets|\uFFFC/.test(flags) ? "forwarded" : "free") : undefined;
  const place = { span: shell.recorder.unit.span, guard };
  recordPackage(shell.recorder, part(2), { ...more, version, targets }, place);
  if (more.phase === "build" && /[[,](rocm|hip)\b/.test(flags)) shell.recorder.unread(name, place);
}
