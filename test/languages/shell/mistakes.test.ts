import { describe } from "vitest";
import { twins } from "../../formats/twins";

const typo = "gfx90a;«gfx924¦gfx942»";
const [unknown, split, mismatch] = ["unknown-gfx-arch", "gpu-list-split", "rocm-major-mismatch"];
const [host, rdc, fragile] = ["host-flag-on-device", "gpu-rdc-not-linked", "fragile-version-comparison"];
const hardened = 'export CXX=hipcc CXXFLAGS="-O2 -fcf-protection"; ';
const parts = "v=$(hipconfig --version); major=${v%%.*}; minor=$(echo $v | cut -d. -f2)\n";

const cases = [
  ["a letter for a digit", unknown, "make HIP_ARCH=«gfx1o30¦gfx1030»"],
  ["an option's next word", unknown, `./install.sh -a "${typo}"`],
  ["a project's own script", unknown, `bash build.sh --defines CMAKE_HIP_ARCHITECTURES="${typo}"`],
  ["a setting inside an option", unknown, `pip wheel . "--config-settings=cmake.args=-DGPU_TARGETS=${typo}"`],
  ["options in a string", unknown, `export MILL_DEFS='-DAVX=on -DAMDGPU_TARGETS=${typo} -DLTO=on -DA=1'`],
  ["a compiler with its flags", unknown, 'make HIPCC="hipcc -O2 --offload-arch=«gfx924¦gfx942»"'],
  ["a compiler cache", unknown, "ccache hipcc --offload-arch=«gfx924¦gfx942» -c k.hip"],
  ["another shell", unknown, "sh -c 'cmake -DGPU_TARGETS=«gfx924¦gfx942» .'"],
  ["sed's second command", unknown, "sed -i 's@gfx999@@; s@-O3@-O3 -g --offload-arch=«gfx924¦gfx942»@' Makefile"],
  ["a line that sed puts in", unknown, "sed -i '/gfx999/c set(GPU_TARGETS «gfx924¦gfx942»)' CMakeLists.txt"],
  ["a here-document", unknown, "cat > make.inc <<END\n# GPU gfx999\nGPUS = gfx90a «gfx924¦gfx942»\nEND"],
  ["a printed list", unknown, 'echo gfx90a «gfx924¦gfx942» > target.lst; echo "no GPU gfx999"'],
  ["a tool for GPUs", unknown, "list-gfx --except «gfx924¦gfx942»; grep -e gfx999 log"],
  ["capitals", unknown, "gpu=«gfx924¦gfx942»; gpu_name=${gpu^^}; cmake -DKokkos_ARCH_AMD_$gpu_name=ON"],
  ["a pattern", unknown, "case $gpu in gfx9*|gfx103x) ;; «gfx1003¦gfx1030») ;; esac"],
  ["blanks", split, 'cmake -DGPU_TARGETS=«gfx90a gfx942¦"gfx90a;gfx942"» -DA=1'],
  ["two variables", split, 'a=gfx90a b=gfx942\ncmake -DGPU_TARGETS=«$a;$b¦"$a;$b"» -DGPU_ARCHS=$a;$MAKE'],
  ["an item of an array", split, 'options=(-D GPU_TARGETS=«gfx90a;gfx942¦"gfx90a;gfx942"»)'],
  ["detection for make", "gpu-targets-detected", "make HIP_ARCH=«$(amdgpu-arch | tail -1)¦gfx90a»"],
  [
    "detection into an array",
    "gpu-targets-detected",
    '«mapfile -t g < <(amdgpu-arch)¦g=(gfx90a)»; cmake -DGPU_TARGETS="${g[0]}"',
  ],
  ["trimmed detection", "gpu-targets-detected", 'g=«$(amdgpu-arch)¦gfx90a»; cmake -DGPU_TARGETS="${g#:}"'],
  ["a case on the version", mismatch, 'case "$(hipconfig -v)" in «6¦7».*) ;; *) exit 1;; esac', "7.0.2"],
  ["the version file", mismatch, 'test "$(cut -d. -f1 $ROCM_PATH/.info/version)" = «6¦7» || exit 1', "7.0.2"],
  ["an added soname", mismatch, "patchelf --add-needed libamdhip64.so.«6¦7» libk.so", "7.0.2"],
  ["versions as strings", fragile, "if [[ $(hipconfig --version) «>¦==» 6.2 ]]; then a=1; fi"],
  ["a compiler that is looked up", "hipcc-as-hip-compiler", "cmake -DCMAKE_HIP_COMPILER=$(which «hipcc¦amdclang++»)"],
  ["HIP for GCC", "device-code-with-gcc", "«g++¦hipcc» -x hip -c k.cpp"],
  ["a flag that is cut out", host, hardened + "«¦CXXFLAGS=${CXXFLAGS/-fcf-protection/}; »cmake ."],
  ["a flag that sed drops", host, hardened + "«¦CXXFLAGS=$(echo $CXXFLAGS | sed s/-fcf-protection//); »make"],
  ["a flag that is dropped too late", host, hardened + "«make; ¦»unset CXXFLAGS; make"],
  ["flags that an argument overrides", host, hardened + "cmake «¦-DCMAKE_CXX_FLAGS=-O2» ."],
  ["Clang for hip::device", host, "CXXFLAGS=«-fcf-protection¦-g» CXX=amdclang++ cmake -DGPU_TARGETS=gfx90a"],
  ["Clang as the linker", rdc, "amdclang++ -xhip -fgpu-rdc -c a.cpp; amdclang++ --hip-link «¦-fgpu-rdc »*.o"],
  ["only some objects", rdc, "hipcc -fgpu-rdc -c a.hip; hipcc -shared «¦-fgpu-rdc »a.o\nhipcc -c b.cpp; hipcc b.o"],
  ["a library in two words", "missing-rocm-dependency", "hipcc k.hip -l «rocfft¦m»"],
  ["a makefile's libraries", "missing-rocm-dependency", "make EXTRA_LIBS=-l«rocfft¦m»"],
];

const phase = (head, name) => (script) => `${head}\n${name}() {\n${script}\n}\n`;
const spec = (script) => `Name: mill\nBuildRequires: rocm-hip-devel\n%build\n${script.replaceAll("%", "%%")}\n`;
const meta = (script) =>
  `package:\n  name: mill\nrequirements:\n  host:\n    - hip-devel\nbuild:\n  script: |\n${script.replace(/^/gm, "    ")}\n`;

describe.each([
  ["mill.spec", spec],
  ["PKGBUILD", phase("pkgname=mill\nmakedepends=(hip-runtime-amd)", "build")],
  ["mill-1.ebuild", phase('EAPI=8\nDEPEND="dev-util/hip"', "src_compile")],
  ["meta.yaml", meta],
])("the script of %s", (file, around) => {
  twins(file, around, cases);
  twins(file, (test) => around(parts + test), [
    ["major and minor", fragile, "if [[ «¦$major -gt 6 || »$major -ge 6 && $minor -ge 2 ]]; then a=1; fi"],
  ]);
});
