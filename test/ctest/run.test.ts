import { chmodSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { listTests } from "../../client/src/ctest/ctest";
import { summarize } from "../../client/src/ctest/summary";
import { describeWith } from "../support/needs";
import { cmake4, gpusOf, isAlive, run, scriptProject, start, systemCMake } from "./support";

const patiently = { timeout: 60_000 };
const verdict = (state, reason) => ({ state, reason: expect.stringContaining(reason) });

for (const [name, cmake] of Object.entries({ cmake: systemCMake, "CMake 4 (ROCM_TEST_CMAKE4)": cmake4 })) {
  describeWith(`tests under ${name}`, { [name]: cmake, Linux: process.platform === "linux" }, () => {
    const project = (body, options) => scriptProject(body, { cmake, ...options });

    it("lists tests with their labels and the line that declares them", async () => {
      const files = { "sub/CMakeLists.txt": "include(more.cmake)", "sub/more.cmake": "\n\nshell(inner true)" };
      const noisy = `file(WRITE "\${CMAKE_BINARY_DIR}/noisy.cmake" "message(STATUS {hello})")
        set_property(DIRECTORY PROPERTY TEST_INCLUDE_FILES noisy.cmake)`;
      const build = await project(`shell(outer true LABELS gpu)\nadd_subdirectory(sub)\n${noisy}`, { files });
      expect(await listTests(build, new AbortController().signal)).toMatchObject([
        { name: "outer", labels: ["gpu"], location: { file: join(build.sourceDirectory, "CMakeLists.txt"), line: 8 } },
        { name: "inner", labels: [], location: { file: join(build.sourceDirectory, "sub/more.cmake"), line: 3 } },
      ]);
    });

    it("says why the tests cannot be listed", async () => {
      const build = await project("set_property(DIRECTORY PROPERTY TEST_INCLUDE_FILES gone.cmake)");
      await expect(run(build)).rejects.toThrow(/could not list the tests.*gone\.cmake/s);
    });

    it.each([1, 4])("names each way in which a test can end, %i at a time", async (parallel) => {
      const build = await project(`
        shell(pass true)
        shell(fail false)
        shell(hang "exec sleep 600" TIMEOUT 1)
        shell(segv "kill -SEGV $$")
        shell(abort "kill -ABRT $$" WILL_FAIL ON)
        shell(expected false WILL_FAIL ON)
        shell(unexpected true WILL_FAIL ON)
        shell(pattern "echo a")
        set_tests_properties(pattern PROPERTIES PASS_REGULAR_EXPRESSION "b;c")
        shell(skip "exit 77" SKIP_RETURN_CODE 77)
        shell(disabled true DISABLED ON)
        shell(input true REQUIRED_FILES /no/input)
        add_test(NAME missing COMMAND /no/program)
        add_test(NAME unexecutable COMMAND \${CMAKE_SOURCE_DIR}/CMakeLists.txt)`);
      const { verdicts, results, problem } = await run(build, { parallel });
      expect(verdicts).toEqual({
        pass: { state: "passed" },
        fail: verdict("failed", "failure status"),
        hang: verdict("failed", "Timed out"),
        segv: verdict("failed", "SIGSEGV"),
        abort: verdict("failed", "SIGABRT"),
        expected: { state: "passed" },
        unexpected: verdict("failed", "WILL_FAIL"),
        pattern: verdict("failed", "Required regular expression not found"),
        skip: verdict("skipped", "skipped itself"),
        disabled: verdict("skipped", "disabled"),
        input: verdict("errored", "/no/input"),
        missing: verdict("errored", "does not exist: /no/program"),
        unexecutable: verdict("errored", "permission denied"),
      });
      // CTest starts the limit a little before it starts its clock.
      expect(results.hang.milliseconds).toBeGreaterThan(100);
      expect(problem).toBeUndefined();
      expect(summarize(Object.values(verdicts))).toEqual({
        outcome: "failed",
        text: "2 passed, 6 failed. 5 of 13 tests did not run: 3 because of an error, 2 skipped.",
      });
    });

    it("passes no WILL_FAIL test whose program may be missing behind a wrapper, and errs only where it is", async () => {
      const files = {
        "orphan.sh": "#!/usr/bin/env no-such-interpreter\n",
        "calls.sh": "no-such-program\n",
        "given.sh": '"$1" --bad\n',
        "probes.sh": "no-such-tool\nenv no-such-tool\ncat /no/input\n",
        "terse.sh": "#!/bin/sh\necho No such file or directory; exit 1\n",
      };
      const missing = {
        cmakeEnv: "${CMAKE_COMMAND} -E env A=1 /no/program",
        env: "env A=1 /no/program",
        sh: 'sh -c "/no/program --bad"',
        bash: 'bash -c "/no/program --bad"',
        given: "sh ../given.sh /no/program",
        timeout: "timeout 60 /no/program",
      };
      const inDoubt = {
        shScript: "sh ../calls.sh",
        bashScript: "bash ../calls.sh",
        shebang: "${CMAKE_SOURCE_DIR}/orphan.sh",
        unrelated: "sh ../probes.sh 1 found",
        unrelatedInline: 'bash -c "no-such-tool || cat /no/input"',
      };
      const rejectingInput = {
        cat: "cat /no/input",
        catInShell: 'sh -c "cat /no/input"',
        catInCMakeEnv: "${CMAKE_COMMAND} -E env A=1 cat /no/input",
        terse: "${CMAKE_COMMAND} -E env A=1 ${CMAKE_SOURCE_DIR}/terse.sh",
      };
      const body = Object.entries({ ...missing, ...inDoubt, ...rejectingInput }).map(
        ([each, command]) => `add_test(NAME ${each} COMMAND ${command})
          set_tests_properties(${each} PROPERTIES WILL_FAIL ON)`,
      );
      const build = await project(body.join("\n"), { files });
      for (const file of Object.keys(files)) chmodSync(join(build.sourceDirectory, file), 0o755);
      const { verdicts } = await run(build);
      for (const each in missing) expect(verdicts[each], each).toEqual(verdict("errored", "could not start"));
      for (const each in inDoubt) expect(verdicts[each], each).toEqual(verdict("skipped", "perhaps only because"));
      for (const each in rejectingInput) expect(verdicts[each], each).toEqual({ state: "passed" });
    });

    it("runs nothing, and calls that no success, where there are no tests", async () => {
      const { verdicts } = await run(await project(""));
      expect(summarize(Object.values(verdicts))).toEqual({ outcome: "incomplete", text: "No tests ran." });
    });

    it("selects just the named test, whatever its name holds", async () => {
      const names = ["a.b", "axb", "a.b.c", "sum<float, 2>(x+y)[0]|*", "größe ...   Passed", "-R"];
      const build = await project(names.map((each) => `shell("${each}" false)`).join("\n"));
      for (const each of names) {
        expect((await run(build, { only: [each] })).verdicts).toEqual({ [each]: verdict("failed", "failure status") });
      }
    });

    it("keeps each test's whole output, and takes none of it for a result", async () => {
      const forged = "1/3 Test #1: forger ....   Passed    0.00 sec";
      const build = await project(
        `shell(forger "echo '${forged}' && false")
        shell(long "seq 50000" ENVIRONMENT A=b)
        shell(environment "printf %s $CHOSEN")`,
        { environment: { CHOSEN: "yes", CTEST_OUTPUT_ON_FAILURE: "1", CLICOLOR_FORCE: "1" } },
      );
      const { output, verdicts } = await run(build, { parallel: 3 });
      expect(verdicts).toMatchObject({ forger: { state: "failed" }, long: { state: "passed" } });
      expect(output).toMatchObject({ forger: [forged], environment: ["yes"] });
      expect(output.long).toEqual(Array.from({ length: 50000 }, (_, index) => `${index + 1}`));
    });

    it("sees that a GPU was missing in the middle of a very long output", async () => {
      const build = await project(`shell(long "seq 15000 && echo hipErrorNoDevice && seq 20000")`);
      expect((await run(build, { gpus: [] })).verdicts.long).toMatchObject({ state: "skipped", lacksGpu: true });
    });

    it("matches patterns as CTest does where there is no log", async () => {
      const files = { "say.sh": String.raw`printf 'a{2} d.]\\\nsum '; [ -z "$LOG" ] || echo "$LOG"; echo 5` };
      const patterns = String.raw`Success a{2} \d\. \w+ []x][\] [^]a-z]$ ^a.*5.$ ^sum m.5 (x|sum).[0-9]+ [\d]s`.split(
        " ",
      );
      const properties = ["PASS_REGULAR_EXPRESSION", "WILL_FAIL ON PASS_REGULAR_EXPRESSION"];
      const body = patterns.flatMap((pattern, row) =>
        properties.map(
          (property, column) => `shell(t${row}.${column} "sh ../say.sh")
            set_tests_properties(t${row}.${column} PROPERTIES ${property} [==[${pattern}]==])`,
        ),
      );
      const build = await project(body.join("\n"), { files });
      const states = async (LOG) => {
        const { verdicts } = await run({ ...build, environment: { ...build.environment, LOG } }, { gpus: [] });
        return Object.entries(verdicts)
          .map(([each, { state }]) => `${each} ${state}`)
          .sort();
      };
      expect(await states(":3:a.cpp :1 : 17 us: hipInit: Returned hipSuccess : ")).toEqual(await states(""));
    });

    it("applies the default time limit", async () => {
      const { verdicts } = await run(await project(`shell(hang "exec sleep 600")`), { timeout: 1 });
      expect(verdicts.hang).toEqual(verdict("failed", "Timed out"));
    });

    it("runs the fixtures that a test needs, and passes on why they failed", async () => {
      const build = await project(`
        shell(broken false FIXTURES_SETUP data)
        shell(reader true FIXTURES_REQUIRED data)
        shell(warm "echo hipErrorNoDevice && false" FIXTURES_SETUP cache)
        shell(user true FIXTURES_REQUIRED cache)`);
      expect((await run(build, { only: ["reader", "user"], gpus: [] })).verdicts).toMatchObject({
        broken: { state: "failed" },
        reader: verdict("errored", "fixture failed: broken"),
        warm: { lacksGpu: true },
        user: { state: "skipped", lacksGpu: true },
      });
    });

    it("keeps parallel tests on separate GPUs, and skips those that need more", async () => {
      // Each holds its GPU until the other has one too.
      const meet = (me, other) =>
        `shell(${me} "echo $CTEST_RESOURCE_GROUP_0_GPUS && touch ${me} && until test -e ${other}\ndo sleep 0.1\ndone" RESOURCE_GROUPS gpus:1)`;
      const build = await project(`${meet("a", "b")}\n${meet("b", "a")}\nshell(three true RESOURCE_GROUPS 3,gpus:1)`);
      const { output, verdicts } = await run(build, { parallel: 3, gpus: gpusOf("gfx90a", "gfx90a") });
      expect([...output.a, ...output.b].sort()).toEqual(["id:0,slots:1", "id:1,slots:1"]);
      expect(verdicts.three).toMatchObject(verdict("skipped", 'asks for 3 of "gpus"'));
      expect((await run(build, { gpus: [] })).verdicts.a).toMatchObject(verdict("skipped", "No GPU"));
    });

    it("leaves a project's own resource file in force", async () => {
      const files = { "own.json": '{"version": {"major": 1, "minor": 0}, "local": [{"gpus": [{"id": "own"}]}]}' };
      const body = `set(CTEST_RESOURCE_SPEC_FILE \${CMAKE_SOURCE_DIR}/own.json)
        shell(a "echo $CTEST_RESOURCE_GROUP_0_GPUS" RESOURCE_GROUPS gpus:1)`;
      const { output } = await run(await project(body, { files }), { gpus: gpusOf("gfx90a") });
      expect(output.a).toEqual(["id:own,slots:1"]);
    });

    it("gives CTest's reason when it runs no test", async () => {
      const files = { "node.cmake": 'if(DEFINED ENV{ON_NODE})\nmessage(FATAL_ERROR "not on this node")\nendif()' };
      const body = `shell(a true)\nset_property(DIRECTORY PROPERTY TEST_INCLUDE_FILES \${CMAKE_SOURCE_DIR}/node.cmake)`;
      const { verdicts, problem } = await run(await project(body, { files }), { launcher: ["env", "ON_NODE=1"] });
      expect(problem).toContain("not on this node");
      expect(verdicts.a).toEqual({ state: "errored", reason: problem });
    });

    it("streams results, and leaves no process when cancelled", async () => {
      const files = { "stubborn.sh": `trap "" INT TERM HUP; setsid sleep 600 & echo $! $$ >pids; echo ready; wait` };
      const build = await project(
        `shell(first true)\nshell(stubborn "exec sh \${CMAKE_SOURCE_DIR}/stubborn.sh")\nshell(last true)`,
        { files },
      );
      const { seen, finished, cancel } = start(build);
      await expect.poll(() => seen.output.stubborn, patiently).toEqual(["ready"]);
      expect(seen.verdicts).toEqual({ first: { state: "passed" } });
      const pids = readFileSync(join(build.buildDirectory, "pids"), "utf8").trim().split(" ");
      expect(pids.map(isAlive)).toEqual([true, true]);

      cancel();
      const cancelled = verdict("skipped", "Cancelled");
      expect((await finished).verdicts).toEqual({ first: { state: "passed" }, stubborn: cancelled, last: cancelled });
      await expect.poll(() => pids.filter(isAlive), patiently).toEqual([]);
      expect(readdirSync(build.buildDirectory).filter((entry) => entry.startsWith("rocm-"))).toEqual([]);
    });
  });
}
