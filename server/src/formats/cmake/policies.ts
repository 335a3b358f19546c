import { compareVersions, isVersion, type Version } from "../../catalog/version";
import { setting } from "../../values/conditions";
import { someTest, type Guard } from "../../values/guard";
import type { Test } from "../../values/tests";
import type { Handler } from "./call";

/** We follow only CMP0126 and CMP0131. `outer` is what `cmake_policy(POP)` goes back to. */
export interface Policies {
  /** Whether a normal variable goes on hiding a cache entry that is set after it. */
  keepsVariables: boolean;
  /** Whether `$<LINK_ONLY>` keeps a library's options from the target that links it, and not only from that one's users. */
  honoursLinkOnly: boolean;
  outer?: Policies;
}

export function askingFor(version: Version, policies: Policies): Policies {
  const isAtLeast = (first: Version) => compareVersions(version, first) >= 0;
  return { ...policies, keepsVariables: isAtLeast("3.21"), honoursLinkOnly: isAtLeast("3.24") };
}

/** The first policy of each CMake that HIP needs. Projects test for policies to learn which CMake runs them. */
const milestones = [
  { policy: 121, cmake: "3.21" },
  { policy: 152, cmake: "3.28" },
];
const prefix = "CMake has ";

function cmakeOf(name: string): Version | undefined {
  return milestones.findLast(({ policy }) => policy <= Number(name.slice("CMP".length)))?.cmake;
}

/** The guard of `if(POLICY name)`. */
export function hasPolicy(name: string): Guard {
  return !cmakeOf(name) || setting(prefix + name, true);
}

/** The version that a CMake has at least, if it passes this test of a policy. */
export function cmakeBehind({ subject }: Test): Version | undefined {
  return subject.startsWith(prefix) ? cmakeOf(subject.slice(prefix.length)) : undefined;
}

export const cmakePolicy: Handler = ({ args }, evaluation) => {
  const { policies, condition } = evaluation;
  // Policies have one state for all branches, so only what holds with every recent CMake can change it.
  if (condition && someTest(condition.guard, (test) => !cmakeBehind(test))) return;
  const [mode, subject = "", behaviour] = args.map(({ word }) => word);
  const newest = subject.split("...").at(-1) ?? "";
  if (mode === "PUSH") evaluation.policies = { ...policies, outer: policies };
  else if (mode === "POP") evaluation.policies = policies.outer ?? policies;
  else if (mode === "VERSION" && isVersion(newest)) evaluation.policies = askingFor(newest, policies);
  else if (mode === "SET" && subject === "CMP0126")
    evaluation.policies = { ...policies, keepsVariables: behaviour !== "OLD" };
  else if (mode === "SET" && subject === "CMP0131")
    evaluation.policies = { ...policies, honoursLinkOnly: behaviour !== "OLD" };
};
