import { it } from "vitest";
import { expectFindings } from "../../support/check";
import { twins } from "../twins";

const ebuild = (body) => `EAPI=8\ninherit cmake rocm\n${body}\n`;
const configure = (script) => `DEPEND="dev-util/hip"\nsrc_configure() { ${script}; cmake_src_configure; }`;
const hardened = "rocm_use_hipcc; append-cxxflags -fcf-protection -flto; ";

twins("mill-1.ebuild", ebuild, [
  ["a flag with a feature", "unknown-gfx-arch", 'REQUIRED_USE="amdgpu_targets_«gfx980¦gfx908»_xnack_minus? ( a )"'],
  ["filtered flags", "host-flag-on-device", configure(`${hardened}filter-flags «-flto¦'-fcf-*'»`)],
  ["stripped flags", "host-flag-on-device", configure(`${hardened}«:¦strip-unsupported-flags»`)],
  ["a library by its name", "missing-rocm-dependency", configure("append-libs «rocfft¦m»")],
]);

it.each([
  ["EROCM=/opt/rocm", "/opt/rocm", []],
  ["# not in /opt/rocm", "«/opt/rocm»", ["warning opt-rocm-in-package"]],
])("asks the overlay's own eclass where ROCm is: %s", (eclass, path, expected) =>
  expectFindings(
    { "sci-libs/mill/mill-1.ebuild": ebuild(configure(`export ROCM_PATH=${path}`)), "eclass/rocm.eclass": eclass },
    expected,
  ),
);

it("finds no conflict in a pin that is met, however many conditions stand around it", () => {
  const flags = Array.from({ length: 120 }, (_, at) => `f${at}? (`);
  const text = ebuild(`RDEPEND="${flags.join(" ")} ~sci-libs/rocFFT-\${PV} ${") ".repeat(flags.length)}"`);
  return expectFindings({ "sci-libs/rocBLAS/rocBLAS-7.2.4.ebuild": text }, [], { watch: ["mixed-rocm-releases"] });
});
