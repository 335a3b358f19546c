import { expect, it } from "vitest";
import { findingsOf } from "../../support/check";

const loop = "while True: a = 1";
const brackets = `a = ${"[".repeat(5000)}${"]".repeat(5000)}`;
const recipe = (...lines) => ({ "package.py": ["class Kiln(CMakePackage):", ...lines].join("\n    ") });
const mistake = `depends_on("rocblas amdgpu_target=gfx924")`;

it.each([
  ["a loop in a class body", recipe(mistake, loop)],
  ["a loop after the class", recipe(`${mistake}\n${loop}`)],
  ["brackets before the mistake", recipe(brackets, mistake)],
  ["a loop in an easyconfig", { "Kiln.eb": `configopts = "-DGPU_TARGETS=gfx924"\n${loop}` }],
])("keeps what was declared, and names the limit, with %s", async (_, files) => {
  const codes = (await findingsOf(files)).map(({ code }) => code);
  expect(codes.sort()).toEqual(["limit-exceeded", "unknown-gfx-arch"]);
});
