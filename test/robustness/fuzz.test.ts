import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { normalised } from "../../server/src/workspace/disk";
import { findingsOf } from "../support/check";
import { corpusOf, eachFormat } from "./corpus";

// For a longer run: ROCM_FUZZ_RUNS=20000 ROCM_FUZZ_SEED=2 npx vitest run test/robustness/fuzz --testTimeout 0
const runs = { numRuns: Number(process.env.ROCM_FUZZ_RUNS ?? 300), seed: Number(process.env.ROCM_FUZZ_SEED ?? 1) };

const splinters = [
  ..."\"'`()[]{}<>\\#$%@&|;:,=!?*+-.~\n\t\r\0é🚀",
  ...["${", "$(", "$<", "%{", "%(", "{{", "{%", "#~", "#$", "''", '"""', "[[", "\\\n", "<<EOF\n", "99999999999"],
  ...["if ", "else", "for ", "__proto__", "constructor", "toString", "gfx90a:xnack+", "rocm-6.1"],
];

/** Each takes a text and two places in it. */
const mutation = fc.oneof(
  fc.constantFrom(...splinters).map((splinter) => (text, at) => text.slice(0, at) + splinter + text.slice(at)),
  fc
    .constantFrom(...splinters)
    .map((splinter) => (text, at) => text.slice(0, at) + text.slice(at).replace(/\w+/, () => splinter)),
  fc.integer({ min: 1, max: 20 }).map((length) => (text, at) => text.slice(0, at) + text.slice(at + length)),
  fc.constant((text, at, from) => text.slice(0, at) + text.slice(from, from + 40) + text.slice(at)),
);
const place = fc.noBias(fc.nat(100_000));

async function expectSound(file, text) {
  const { length } = normalised(text);
  for (const { code, message, span, related = [] } of await findingsOf({ [file]: text }, { rocm: "6.4.3" })) {
    expect(code, `${message}\n${text}`).not.toBe("internal-error");
    const outside = [span, ...related.map((each) => each.span)].filter(
      ({ start, end }) => !(start >= 0 && start <= end && end <= length),
    );
    expect(outside, `${message}\n${text}`).toEqual([]);
  }
}

describe.each(eachFormat)("%s has no fault, and every range is inside the file,", (_, recipe) => {
  const corpus = corpusOf(recipe);

  it("for every prefix of our files", async () => {
    for (const text of corpus) {
      for (let length = 0; length <= text.length; length++) await expectSound(recipe.file, text.slice(0, length));
    }
  });

  it("after mutations", () =>
    fc.assert(
      fc.asyncProperty(
        fc.constantFrom(...corpus),
        fc.array(fc.tuple(mutation, place, place), { minLength: 1, maxLength: 6 }),
        (original, changes) =>
          expectSound(
            recipe.file,
            changes.reduce((text, [mutate, at, from]) => mutate(text, at % text.length, from % text.length), original),
          ),
      ),
      runs,
    ));
});
