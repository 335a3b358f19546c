import { expect, it } from "vitest";
import { findingsOf, root } from "../support/check";

const mark = /«([^¦»]*)¦([^»]*)»/g;

/**
 * A test for each `[title, code, text, rocm]`. `«wrong¦right»` in the text gives two files: the first must have a
 * finding with the code that touches the mistake's line, and the second must be clean.
 */
export function twins(file, around, cases) {
  it.each(cases)("%s: %s", async (_, code, body, rocm) => {
    const text = around(body);
    const [wrong, right] = ["$1", "$2"].map((side) => text.replace(mark, side));
    const found = await findingsOf({ [file]: wrong }, { rocm });
    const lineAt = (offset) => wrong.slice(0, offset).split("\n").length;
    const line = lineAt(text.indexOf("«"));
    const touches = ({ span }) => span.file === root + file && lineAt(span.start) <= line && line <= lineAt(span.end);
    const atMistake = found.filter((each) => [each, ...(each.related ?? [])].some(touches));
    const [name, severity = "error|warning"] = code.split(" ").reverse();
    const told = found.map(({ message }) => message).join("\n");
    expect(
      atMistake.map((each) => `${each.severity} ${each.code}`),
      told,
    ).toContainEqual(expect.stringMatching(`^(${severity}) ${name}$`));
    const left = await findingsOf({ [file]: right }, { rocm });
    const isAlarm = (each) => each.code === name || /error|warning/.test(each.severity);
    expect(left.filter(isAlarm).map(({ message }) => message)).toEqual([]);
  });
}

/** A test for each `[title, text, rocm]`, which must get no error and no warning. */
export function sound(file, around, cases) {
  it.each(cases)("accepts %s", async (_, body, rocm) => {
    const found = await findingsOf({ [file]: around(body) }, { rocm });
    const isAlarm = ({ severity, code }) => /error|warning/.test(severity) || code === "internal-error";
    expect(found.filter(isAlarm).map(({ message }) => message)).toEqual([]);
  });
}
