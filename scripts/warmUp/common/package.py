# What most recipes do, so that the bytecode of Spack's reader is kept too.
from spack_repo.builtin.build_systems.cmake import CMakePackage
from spack_repo.builtin.build_systems.rocm import ROCmPackage

from spack.package import *


class Common(CMakePackage, ROCmPackage):
    """A library with optional kernels."""

    version("2.1.0", tag="v2.1.0")
    version("2.0.0", tag="v2.0.0")

    variant("shared", default=True, description="Build shared libraries")
    conflicts("+rocm", when="@:1")
    depends_on("cmake@3.21:", type="build")

    with when("+rocm"):
        depends_on("hip@6.0:")
        for target in ROCmPackage.amdgpu_targets:
            depends_on(f"rocblas amdgpu_target={target}", when=f"amdgpu_target={target}")

    def setup_build_environment(self, env):
        if self.spec.satisfies("+rocm"):
            env.set("CXX", self.spec["hip"].hipcc)

    def cmake_args(self):
        args = [self.define_from_variant("BUILD_SHARED_LIBS", "shared")]
        if "+rocm" in self.spec:
            targets = self.spec.variants["amdgpu_target"].value
            args.append(self.define("GPU_TARGETS", ";".join(targets)))
            args.append("-DROCM_PATH={0}".format(self.spec["hip"].prefix))
        return args
