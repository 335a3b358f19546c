import { describe, expect, it } from "vitest";
import { kindOf } from "../../server/src/formats";
import { rules } from "../../server/src/rules";
import { findingsOf } from "../support/check";

const fences = { "CMakeLists.txt": "cmake", "package.py": "python" };

function findingsIn({ file, rocm }, text) {
  return findingsOf({ [file]: `${text}\n` }, { rocm });
}

describe.each(rules)("$code", ({ code, example }) => {
  it("finds its failing example", async () => {
    expect((await findingsIn(example, example.failing)).map((finding) => finding.code)).toContain(code);
  });

  it("accepts its corrected example", async () => {
    const findings = await findingsIn(example, example.corrected);
    expect(findings.filter((each) => each.code === code || ["error", "warning"].includes(each.severity))).toEqual([]);
  });
});

async function entryOf({ code, description, example }) {
  const fenced = (text) => `\`\`\`${fences[example.file] ?? "spec"}\n${text}\n\`\`\``;
  const { severity, message } = (await findingsIn(example, example.failing)).find((each) => each.code === code);
  const context = `${kindOf(example.file).name}${example.rocm ? `, with ROCm ${example.rocm}` : ""}`;
  return [
    `## ${code}`,
    description,
    `Example (${context}):`,
    fenced(example.failing),
    `\`\`\`text\n${severity}: ${message}\n\`\`\``,
    "Corrected:",
    fenced(example.corrected),
  ].join("\n\n");
}

it("docs/rules.md is current; `npx vitest run test/rules/reference -u` rewrites it", async () => {
  const index = rules.map(({ code, description }) => `| [${code}](#${code}) | ${description.split("\n")[0]} |`);
  const page = [
    "<!-- Generated from server/src/rules by test/rules/reference.test.ts. -->",
    "# Rules",
    "Each rule holds in every format where its mistake can occur. [Checking](checking.md) explains severities, which ROCm\napplies, and how to turn a rule off. The codes `limit-exceeded` and `internal-error` are explained under [Limits](limits.md).",
    ["| Code | Finds |", "| --- | --- |", ...index].join("\n"),
    ...(await Promise.all(rules.map(entryOf))),
  ];
  await expect(`${page.join("\n\n")}\n`).toMatchFileSnapshot("../../docs/rules.md");
});
