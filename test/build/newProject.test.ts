import { mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { build, captureProcess } from "../../client/src/build";
import { objectionTo, writeProject } from "../../client/src/newProject/files";
import { temporaryFolder } from "../support/folders";
import { describeWith } from "../support/needs";
import { planFor, run, toolchainNeeds } from "./support";

const example = "examples/saxpy";
const contents = (folder) => readdirSync(folder, { recursive: true }).sort();

describe("a new project", () => {
  it.each(["", ".", "..", "../up", "a/b", "a b", "a)b", "$&", "-x"])("is not named %j", async (name) => {
    const parent = temporaryFolder();
    await expect(writeProject(example, parent, name)).rejects.toThrow("Use ASCII letters");
    expect(contents(parent)).toEqual([]);
  });

  it.each(["app", "app/notes.txt", "app/src/saxpy.hip"])("writes nothing where %s exists", async (path) => {
    const parent = temporaryFolder({ [path]: "mine" });
    const before = contents(parent);
    expect(objectionTo(parent, "app")).toContain("already exists");
    await expect(writeProject(example, parent, "app")).rejects.toThrow("already exists");
    expect(contents(parent)).toEqual(before);
    expect(readFileSync(join(parent, path), "utf8")).toBe("mine");
  });

  it("does not follow a dangling link", async () => {
    const parent = temporaryFolder();
    symlinkSync("elsewhere", join(parent, "app"));
    await expect(writeProject(example, parent, "app")).rejects.toThrow("could not be written");
    expect(readdirSync(parent)).toEqual(["app"]);
  });

  it("leaves nothing behind when writing fails halfway", async () => {
    // The first file still fits within the longest path that Linux allows, and the second does not.
    const long = temporaryFolder({ "CMakeLists.txt": "", [`src/${"x".repeat(250)}`]: "" });
    let parent = temporaryFolder();
    while (parent.length < 3900) parent = join(parent, "y".repeat(100));
    mkdirSync(parent, { recursive: true });
    await expect(writeProject(long, parent, "app")).rejects.toThrow("ENAMETOOLONG");
    expect(contents(parent)).toEqual([]);
  });

  it("fills an empty folder, and takes nothing that was built in the example", async () => {
    const used = temporaryFolder({ "CMakeLists.txt": "project(saxpy LANGUAGES HIP)", "build/a.o": "", ".clangd": "" });
    const parent = temporaryFolder();
    mkdirSync(join(parent, "app"));
    const root = await writeProject(used, parent, "app");
    expect(contents(root)).toEqual(["CMakeLists.txt"]);
    expect(readFileSync(join(root, "CMakeLists.txt"), "utf8")).toBe("project(app LANGUAGES HIP)");
  });
});

describeWith("a new project on a real toolchain", toolchainNeeds, () => {
  it("builds at once, and passes the test that needs no GPU", async () => {
    const plan = await planFor(await writeProject(example, temporaryFolder(), "3d-blur.v2"));
    expect(await run(build, plan)).toMatchObject({ status: "succeeded", problems: [] });
    const options = { cwd: plan.buildDirectory, environment: plan.environment };
    expect(readFileSync(join(options.cwd, "CMakeCache.txt"), "utf8")).toContain("CMAKE_PROJECT_NAME:STATIC=3d-blur.v2");
    expect(await captureProcess("ctest", ["-L", "host", "--no-tests=error"], options)).toMatchObject({ exitCode: 0 });
  });
});
