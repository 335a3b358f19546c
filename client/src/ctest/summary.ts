import type { Verdict } from "./verdict";

export interface Summary {
  /** "passed" only when every test ran and passed. */
  outcome: "passed" | "incomplete" | "failed";
  text: string;
}

/** Such as "2 passed, 1 failed. 3 of 6 tests did not run: 2 for lack of a GPU, 1 skipped." */
export function summarize(verdicts: Verdict[]): Summary {
  if (verdicts.length === 0) return { outcome: "incomplete", text: "No tests ran." };
  const count = (state: Verdict["state"]) => verdicts.filter((verdict) => verdict.state === state).length;
  const lackGpu = verdicts.filter((verdict) => verdict.state === "skipped" && verdict.lacksGpu).length;
  const notRun = count("skipped") + count("errored");

  const ran = list({ passed: count("passed"), failed: count("failed") });
  const causes = list({
    "for lack of a GPU": lackGpu,
    "because of an error": count("errored"),
    skipped: count("skipped") - lackGpu,
  });
  const total = verdicts.length === 1 ? "1 test" : `${verdicts.length} tests`;
  const sentences = [ran && `${ran}.`, causes && `${notRun} of ${total} did not run: ${causes}.`];
  const outcome = count("failed") + count("errored") > 0 ? "failed" : notRun > 0 ? "incomplete" : "passed";
  return { outcome, text: sentences.filter(Boolean).join(" ") };
}

function list(counts: Record<string, number>): string {
  return Object.entries(counts)
    .filter(([, count]) => count > 0)
    .map(([what, count]) => `${count} ${what}`)
    .join(", ");
}
