import { describe, expect, it } from "vitest";
import { findingsOf } from "../support/check";
import { hostile } from "./hostile.mjs";

// Their time and memory are measured by the benchmarks.
describe.each(Object.entries(hostile))(
  "%s keeps what it found, and has no fault, with",
  (_, { file, around, texts }) => {
    it.each(Object.keys(texts))("%s", async (kind) => {
      const findings = await findingsOf({ [file]: around(texts[kind]) });
      expect(findings.filter(({ code }) => code === "internal-error")).toEqual([]);
      expect(findings).toContainEqual(expect.objectContaining({ message: expect.stringMatching(/^gfx924 is not/) }));
    });
  },
);
