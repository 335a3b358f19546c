import { describe, it } from "vitest";

/**
 * A suite that needs real components. `found` maps each one's description to whether it is here.
 * Without one the suite is skipped and says what it lacks, or fails where ROCM_TEST_REQUIRE_ALL is set.
 * An `optional` suite needs what CI cannot have (an AMD GPU, the opt-in ROCm 6), and is skipped there too.
 */
export function describeWith(name, found, body, { optional = false } = {}) {
  const lacking = Object.keys(found).filter((component) => !found[component]);
  if (lacking.length === 0) return describe(name, body);
  const reason = `${name}: skipped, this machine lacks ${lacking.join(", ")}`;
  it(name, (context) => {
    if (process.env.ROCM_TEST_REQUIRE_ALL && !optional) throw new Error(reason);
    console.warn(reason);
    context.skip(reason);
  });
}
