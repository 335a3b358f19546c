import { execa } from "execa";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { conflictBetween, parseTargetId } from "../../server/src/catalog/targetId";
import { describeWith } from "../support/needs";
import { findProgram } from "../support/programs";

const valid = ["gfx90a", "fiji", "gfx90a:xnack+", "gfx90a:xnack+:sramecc-", "gfx906:sramecc-:xnack-", "gfx1010:xnack-"];

const invalid = [
  ["gfx90a:xnack", "needs a sign", undefined],
  ["gfx90a:+xnack", "sign goes after", "gfx90a:xnack+"],
  ["gfx90a:xnack+:xnack-", "twice", undefined],
  ["gfx90a:xnack+:xnack+", "twice", "gfx90a:xnack+"],
  ["gfx90a:xnak-", "not a target feature", "gfx90a:xnack-"],
  ["gfx90a:XNACK-", "not a target feature", "gfx90a:xnack-"],
  ["gfx90a:cumode+", "not a target feature", undefined],
  ["gfx90a:sramecc+xnack-", "colon", "gfx90a:sramecc+:xnack-"],
  ["gfx90a:sramecc-xnack-", "colon", "gfx90a:sramecc-:xnack-"],
  ["gfx90a::xnack+", "colon", "gfx90a:xnack+"],
  ["gfx1030:xnack+", "gfx1030 has no xnack", "gfx1030"],
  ["gfx900:sramecc+:xnack-", "gfx900 has no sramecc", "gfx900:xnack-"],
  ["gfx90axnack+", "colon", "gfx90a:xnack+"],
  ["gfx90a-xnack-", "colon", "gfx90a:xnack-"],
  ["gfx90a-xnack", "colon", undefined],
  ["gfx906+sram-ecc", "colon", "gfx906:sramecc+"],
  ["gfx906+xnack+sram-ecc", "colon", "gfx906:xnack+:sramecc+"],
];

const pairs = [
  ["gfx90a:xnack+", "gfx90a:xnack-", false],
  ["gfx90a", "gfx90a", false],
  ["gfx90a", "gfx908:xnack-", false],
  ["gfx90a", "gfx90a:xnack+", true],
  ["gfx90a:xnack+", "gfx90a:sramecc+", true],
  ["carrizo", "gfx801:xnack+", true],
];

describe("target IDs", () => {
  it.each([...valid, "gfx9999:xnack+", "gfx1250:xnack+", "gfx9-4-generic:xnack-"])("finds no fault in %s", (text) => {
    expect(parseTargetId(text).problem).toBeUndefined();
  });

  it.each(invalid)("explains %s", (text, message, corrected) => {
    const { processor, problem } = parseTargetId(text);
    expect(processor).toBe(/^gfx[\da]+/.exec(text)[0]);
    expect(problem).toEqual({ message: expect.stringContaining(message), corrected });
  });

  it.each(pairs)("%s beside %s conflicts: %s", (a, b, conflicts) => {
    expect(conflictBetween(parseTargetId(a), parseTargetId(b)) !== undefined).toBe(conflicts);
  });
});

const clang = findProgram("clang++-15");

describeWith("target IDs beside clang", { "clang++-15": clang }, () => {
  async function accepts(...targets) {
    const flags = ["-###", "-c", "-nogpulib", "-nogpuinc", ...targets.map((target) => `--offload-arch=${target}`)];
    const { stderr } = await execa(clang, [...flags, "-x", "hip", "-"], { reject: false, input: "" });
    return !stderr.includes("error:");
  }

  it.each([...valid, ...invalid.map(([text]) => text)])("agrees on %s", async (text) => {
    expect(parseTargetId(text).problem === undefined).toBe(await accepts(text));
  });

  it.each(pairs)("agrees on %s beside %s", async (a, b, conflicts) => {
    expect(await accepts(a, b)).toBe(!conflicts);
  });
});

it("corrects any jumble of features only to a valid ID", () => {
  const pieces = fc.array(fc.constantFrom("xnack", "sramecc", "sram-ecc", "XNACK", "+", "-", ":", "_", "x"));
  const property = fc.property(fc.constantFrom("gfx90a", "gfx900", "gfx1030"), pieces, (processor, rest) => {
    const corrected = parseTargetId(processor + rest.join("")).problem?.corrected;
    if (corrected) expect(parseTargetId(corrected).problem).toBeUndefined();
  });
  fc.assert(property, { seed: 1, numRuns: 3000 });
});
