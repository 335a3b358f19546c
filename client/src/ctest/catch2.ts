export interface FailedCatch2Case {
  /** The output since the failed case before it. Catch2 names a case only once it fails, so this may be another's. */
  lines: string[];
  /** The assertions that failed, with their values and messages. */
  assertions: string[];
}

/** The failed cases and sections in a program's output; none when it does not use Catch2's console reporter. */
export function failedCatch2Cases(lines: string[]): FailedCatch2Case[] {
  const cases: FailedCatch2Case[] = [];
  let pending: string[] = [];
  let open: FailedCatch2Case | undefined;
  for (const line of lines) {
    if (/:\d+: FAILED:$/.test(line)) {
      // A row of dots ends the heading, which only the first failure of a case has.
      if (pending.some((each) => /^\.{20,}$/.test(each))) cases.push({ lines: [], assertions: [] });
      open = cases.at(-1);
      open?.lines.push(...pending);
      pending = [];
    } else if (open && line !== "") {
      open.assertions.push(line);
    } else {
      open = undefined;
      pending.push(line);
    }
  }
  return cases;
}

export const ranOneCatch2Case = (lines: string[]) => lines.some((line) => /^test cases: +1 \|/.test(line));
