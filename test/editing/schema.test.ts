import { format, resolveConfig } from "prettier";
import { expect, it } from "vitest";
import * as z from "zod/mini";
import { isVersion } from "../../server/src/catalog/version";
import { rules } from "../../server/src/rules";
import { configSchema } from "../../server/src/workspace/config";

const path = "schemas/rocm-lint.schema.json";
const versionPattern = "^\\d+(\\.\\d+){0,3}$";

const keys = {
  $schema: { description: "Where an editor finds this schema." },
  rocm: {
    description: "The ROCm version to check against, where no install is chosen and a recipe declares none.",
    pattern: versionPattern,
    examples: ["6.4.3"],
  },
  extraTargets: { description: "GPU targets to accept although the catalog or the ROCm in use lacks them." },
  exclude: { description: "Files and folders not to check, as .gitignore patterns relative to this file." },
  rules: { description: "The severity of each code, or off." },
};

const codes = {
  "limit-exceeded": "A file is too large or too complex to be checked whole.",
  "internal-error": "The checker itself failed on a file.",
  ...Object.fromEntries(rules.map(({ code, description }) => [code, description.split("\n")[0]])),
};

function generate() {
  const schema = z.toJSONSchema(configSchema(), { target: "draft-7" });
  for (const [key, property] of Object.entries(schema.properties)) Object.assign(property, keys[key]);
  for (const [code, property] of Object.entries(schema.properties.rules.properties)) property.description = codes[code];
  return { title: ".rocm-lint.json", description: "Settings of rocm-lint and of ROCm Authoring's checks.", ...schema };
}

it("ships a schema that is current (npm run schema rewrites it)", async () => {
  const text = await format(JSON.stringify(generate()), { ...(await resolveConfig(path)), filepath: path });
  await expect(text).toMatchFileSnapshot(`../../${path}`);
});

it("describes every key and every code", () => {
  const { properties } = generate();
  const all = Object.entries({ ...properties, ...properties.rules.properties });
  expect(all.filter(([, { description }]) => !description).map(([name]) => name)).toEqual([]);
});

it.each(["6", "6.4.3", "7.0.0.1", "", "6.", "v6", "6.4.3-1", "1.2.3.4.5"])("judges %j as the checker does", (text) => {
  expect(new RegExp(versionPattern).test(text)).toBe(isVersion(text));
});
