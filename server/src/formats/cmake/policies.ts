import { setting } from "../../values/conditions";
import type { Guard } from "../../values/guard";
import type { Test } from "../../values/tests";

/** The first policy of the CMake that brought the HIP language. Projects test for such policies to learn which CMake runs them. */
const withHip = { policy: 121, cmake: "3.21" };
const prefix = "CMake has ";

/** The guard of `if(POLICY name)`. */
export function hasPolicy(name: string): Guard {
  return Number(name.slice("CMP".length)) < withHip.policy || setting(prefix + name, true);
}

/** The version that a CMake has at least, if it passes this test of a policy. */
export function cmakeBehind({ subject }: Test): string | undefined {
  return subject.startsWith(prefix) ? withHip.cmake : undefined;
}
