import { describe, expect, it } from "vitest";
import { changes } from "../../server/src/catalog/changes";
import {
  broughtAlong,
  componentOfCMakePackage,
  componentOfLibrary,
  componentOfTarget,
  componentsOfPackage,
  followsRocmVersion,
  isAmdPackage,
} from "../../server/src/catalog/components";

describe("components", () => {
  it("finds them by the names that CMake and the linker use", () => {
    expect(componentOfCMakePackage("HIP").id).toBe("hip");
    expect(componentOfCMakePackage("ROCM").id).toBe("rocm-cmake");
    expect(componentOfTarget("hip::hipfft").id).toBe("hipfft");
    expect(componentOfTarget("roc::hipfft")).toBeUndefined();
    expect(componentOfLibrary("amdhip64").id).toBe("hip");
    expect(componentOfLibrary("roctx64").id).toBe("roctracer");
  });

  it.each([
    ["fedora", "rocblas7.2-devel", "rocblas"],
    ["fedora", "rocprim-static", "rocprim"],
    ["amd-rpm", "rocm-hip-sdk7.0.2", "hsa-runtime64"],
    ["amd-rpm", "amdrocm-blas-devel7.14-gfx94x", "hipblaslt"],
    ["guix", "hipamd-5.7", "hip"],
    ["spack", "llvm-amdgpu", "device-libs"],
    ["easybuild", "ROCm-LLVM", "hsa-runtime64"],
  ])("%s's %s holds %s", (ecosystem, name, id) => {
    expect(componentsOfPackage(ecosystem, name).map((each) => each.id)).toContain(id);
  });

  it("knows which package names only AMD's repository has", () => {
    const amd = ["rocm-hip-sdk7.0.2", "hsa-rocr-devel", "rocblas-devel6.4.1", "amdrocm-runtime", "rocm-dev"];
    const others = ["rocblas-devel", "rocblas7.2-devel", "hiprand", "hip-devel", "rocm-hip-devel", "python3.12.1"];
    expect([...amd, ...others].filter(isAmdPackage)).toEqual(amd);
  });

  it.each([
    ["hip", "cmake", "hsa-runtime64", true],
    ["rocthrust", "cmake", "hsa-runtime64", true],
    ["hip-lang", "cmake", "hsa-runtime64", undefined],
    ["hipblas", "cmake", "rocblas", undefined],
    ["hiprand", "cmake", "rocrand", false],
    ["miopen", "cmake", "hip", false],
    ["hip", "fedora", "hsa-runtime64", true],
    ["hip", "gentoo", "hsa-runtime64", false],
    ["rocsolver", "spack", "hsa-runtime64", true],
    ["hip", "spack", "rocblas", undefined],
  ])("%s through %s brings %s for certain: %s", (id, via, other, certain) => {
    expect(broughtAlong(id, via).find((each) => each.id === other)?.certain).toBe(certain);
  });

  it.each([
    ["spack", "rocblas", true],
    ["spack", "cmake", false],
    ["fedora", "rocm-hip-devel", true],
    ["fedora", "rocm-comgr-devel", false],
    ["fedora", "hipcc", false],
    ["amd-rpm", "rocblas-devel", false],
    ["amd-rpm", "rocm-hip-sdk7.0.2", true],
    ["guix", "amd-smi", false],
    ["easybuild", "HIP", true],
    ["easybuild", "rocBLAS", false],
  ])("%s's %s has ROCm's number: %s", (ecosystem, name, follows) => {
    expect(followsRocmVersion(ecosystem, name)).toBe(follows);
  });

  it("does not call a change verified when its breaking release is not", () => {
    expect(changes.find((change) => change.id === "gfx940-gfx941").unverified).toContain("breaksIn");
    expect(changes.find((change) => change.id === "macro-platform-hcc").unverified).toBeUndefined();
  });
});
