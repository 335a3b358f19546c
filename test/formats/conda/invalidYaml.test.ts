import { expect, it } from "vitest";
import { findingsOf } from "../../support/check";

const head = "package:\n  name: solver\n  version: 1.2\n";
const needs = "requirements:\n  host:\n    - hip-devel\n";
const tabs = "requirements:\n\thost:\n\t\t- hip-devel\n";

async function noticesOf(name, text) {
  const findings = await findingsOf({ [name]: text });
  return findings.map(
    ({ severity, code, span }) => `${severity} ${code} ${text.slice(0, span.start).split("\n").length}`,
  );
}

it.each([
  ["meta.yaml", head + tabs, 5],
  ["recipe.yaml", head + tabs, 5],
  ["meta.yaml", `{% set n = 1 %}\n${head}build:\n  number: {{ n }}\n  skip: true  # [py<38]\n${tabs}`, 9],
  ["meta.yaml", `${head}${needs}   run:\n    - python\n`, 7],
  ["meta.yaml", `${head}about:\n  summary: 'Solves\n  license: 'MIT'\n${needs}`, 5],
  ["meta.yaml", `${head}extra:\n  people: [ann, bo\n${needs}`, 6],
  ["recipe.yaml", `${head}build:\n  script: {{ PYTHON }} -m pip install .\n${needs}`, 5],
])("tells where %s is no valid YAML (%#)", async (name, text, line) => {
  expect(await noticesOf(name, text)).toEqual([`information limit-exceeded ${line}`]);
});

it("says why", async () => {
  const [{ message }] = await findingsOf({ "meta.yaml": head + tabs });
  expect(message).toContain("no valid YAML (tabs are not allowed as indentation)");
});

it("keeps the findings that come before the fault", async () => {
  const text = `${head}build:\n  script: cmake -DGPU_TARGETS=gfx924\n${tabs}`;
  expect(await noticesOf("meta.yaml", text)).toEqual(["error unknown-gfx-arch 5", "information limit-exceeded 7"]);
});

it.each([
  'build:\n  string: {% if big %}"big"{% else %}"small"{% endif %}\n',
  "build:\n  features:\n{% if big %}\n    - big\n{% else %}\n    []\n{% endif %}\n",
  "build:\n  features: []  # [py<38]\n    - big  # [py>=38]\n",
  "build:\n  {{ more_keys }}\n  number: 0\n",
  '{% include "build.yaml" %}\n    number: 0\n',
  "about:\n  summary: 'It''s a\n  solver''s kit'\n",
  'about:\n  summary: "A\nsolver"\n',
  'about:\n  summary: "A solver"# short\n',
  "extra:\n  people: [ann,\nbo]\n",
])("is silent on a recipe that conda can read: %j", async (part) => {
  expect(await noticesOf("meta.yaml", head + part + needs)).toEqual([]);
});

it("is silent on a recipe that does not concern ROCm", async () => {
  expect(await noticesOf("meta.yaml", head + tabs.replace("hip-devel", "zlib"))).toEqual([]);
});
