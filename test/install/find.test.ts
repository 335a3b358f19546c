import { mkdirSync, symlinkSync } from "node:fs";
import { join, relative } from "node:path";
import { describe, expect, it } from "vitest";
import { findInstalls } from "../../server/src/install/find";
import { temporaryFolder, writeFiles } from "../support/folders";
import { installFiles, under } from "./layouts";

function machineWith(...roots) {
  return temporaryFolder(Object.assign({}, ...roots.map((root) => under(root, installFiles()))));
}

function rootsFound(machine, environment = {}) {
  return findInstalls({ extraRoots: [] }, environment, machine).installs.map(({ root }) => relative(machine, root));
}

describe("finding installs", () => {
  it("looks in the usual places, newest first", () => {
    const roots = ["opt/rocm/core-7.14", "opt/rocm-6.10.0", "opt/rocm-6.4.1", "usr", "usr/lib64/rocm/rocm-7.2"];
    expect(rootsFound(machineWith(...roots))).toEqual(roots);
    expect(rootsFound(temporaryFolder({ "usr/bin/ls": "", "opt/rocm-6.0.0/left-over": "" }))).toEqual([]);
  });

  it("keeps a view that joins HIP with a compiler from elsewhere", () => {
    const machine = temporaryFolder({
      ...under("store/hip", { "bin/hipcc": "", "lib/libamdhip64.so": "" }),
      "store/llvm/bin/clang++": "",
    });
    mkdirSync(join(machine, "view"));
    for (const part of ["hip/bin", "hip/lib", "llvm"])
      symlinkSync(join(machine, "store", part), join(machine, "view", part.replace("hip/", "")));
    expect(rootsFound(machine, { ROCM_PATH: join(machine, "view") })).toEqual(["view"]);
  });

  it("prefers a complete wheel to a stray library in its environment", () => {
    const wheel = "env/lib/python3.12/site-packages/_rocm_sdk_devel";
    const machine = machineWith(wheel);
    writeFiles(machine, { "env/lib/libhsa-runtime64.so.1": "" });
    expect(rootsFound(machine, { CONDA_PREFIX: join(machine, "env") })).toEqual([wheel]);
  });

  it("merges every way to one install", () => {
    const machine = machineWith("opt/rocm-6.4.1");
    const link = join(machine, "opt/rocm");
    symlinkSync("rocm-6.4.1", link);
    mkdirSync(join(machine, "usr/bin"), { recursive: true });
    symlinkSync(join(link, "bin/hipcc"), join(machine, "usr/bin/hipcc"));
    const environment = { ROCM_PATH: `${link}/`, HIP_PATH: join(link, "hip"), PATH: join(machine, "usr/bin") };
    expect(findInstalls({ extraRoots: [link] }, environment, machine)).toMatchObject({
      installs: [
        {
          root: `${link}-6.4.1`,
          foundBy: ["rocm.installPath", "ROCM_PATH", "HIP_PATH", "PATH", link, `${link}-6.4.1`],
          namedAs: [link, environment.ROCM_PATH, environment.HIP_PATH],
        },
      ],
      rejected: [],
    });
  });

  it("sees through the core layout's compatibility links", () => {
    const machine = machineWith("opt/rocm/core-7.14");
    for (const name of ["bin", "lib", "include"]) symlinkSync(`core-7.14/${name}`, join(machine, "opt/rocm", name));
    symlinkSync("core-7.14", join(machine, "opt/rocm/core-7"));
    expect(rootsFound(machine)).toEqual(["opt/rocm/core-7.14"]);
  });

  it("finds conda and pip environments", () => {
    const wheel = "venv/lib/python3.12/site-packages/_rocm_sdk_";
    const machine = machineWith("active", "listed", `${wheel}devel`, `${wheel}core`);
    writeFiles(machine, { ".conda/environments.txt": `${machine}/listed\n${machine}/removed\n` });
    const environment = { HOME: machine, CONDA_PREFIX: `${machine}/active`, VIRTUAL_ENV: `${machine}/venv` };
    expect(rootsFound(machine, environment)).toEqual(["active", `${wheel}devel`, "listed"]);
  });

  it("tells how to complete a pip environment that has only the core wheel", () => {
    const venv = temporaryFolder({ "lib/python3.12/site-packages/_rocm_sdk_core/lib/libamdhip64.so.7": "" });
    const { installs } = findInstalls({ extraRoots: [venv] }, {}, venv);
    expect(installs[0].lacks[0].remedy).toContain("rocm-sdk init");
  });

  it("says why a named place was rejected", () => {
    const machine = temporaryFolder();
    const { rejected } = findInstalls({ extraRoots: [machine, "rocm"] }, { ROCM_PATH: join(machine, "gone") }, machine);
    expect(rejected.map(({ foundBy, reason }) => `${foundBy}: ${reason}`)).toEqual([
      expect.stringContaining("rocm.installPath: It holds no ROCm"),
      expect.stringContaining("rocm.installPath: It is not an absolute path"),
      expect.stringContaining("ROCM_PATH: There is no such folder"),
    ]);
  });
});
