import { mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import * as z from "zod";
import { runProcess } from "../build";
import type { TestedBuild } from "./ctest";
import type { SourceLocation, Test } from "./listing";

const filterFlag = "--gtest_filter=";
const listingTimeout = 10_000;

const googleTestListing = z.object({
  testsuites: z.array(
    z.object({
      name: z.string(),
      testsuite: z.array(z.object({ name: z.string(), file: z.string(), line: z.number() })),
    }),
  ),
});

/** Before CMake 4, the tests of `gtest_discover_tests` come with no location. Their program knows it. */
export async function withGoogleTestLocations(tests: Test[], build: TestedBuild, signal: AbortSignal): Promise<Test[]> {
  const programs = new Map<string, Map<string, SourceLocation>>();
  const located: Test[] = [];
  for (const test of tests) {
    const [program, filter] = test.command;
    if (test.location || !program || !filter?.startsWith(filterFlag)) {
      located.push(test);
      continue;
    }
    const cases = programs.get(program) ?? (await listCases(program, build, signal));
    programs.set(program, cases);
    located.push({ ...test, location: cases.get(filter.slice(filterFlag.length)) });
  }
  return located;
}

async function listCases(program: string, build: TestedBuild, signal: AbortSignal) {
  const scratch = await mkdtemp(join(tmpdir(), "rocm-gtest-"));
  const file = join(scratch, "cases.json");
  try {
    await runProcess(program, ["--gtest_list_tests", `--gtest_output=json:${file}`], {
      cwd: build.buildDirectory,
      environment: build.environment,
      signal: AbortSignal.any([signal, AbortSignal.timeout(listingTimeout)]),
    });
    const { testsuites } = googleTestListing.parse(JSON.parse(await readFile(file, "utf8")));
    return new Map(
      testsuites.flatMap((suite) =>
        suite.testsuite.map(({ name, file, line }): [string, SourceLocation] => [
          `${suite.name}.${name}`,
          { file: resolve(build.buildDirectory, file), line },
        ]),
      ),
    );
  } catch {
    // The program may not start on this machine, and its tests run without a location.
    return new Map<string, SourceLocation>();
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}
