/**
 * One small, correct file of each format. It keeps its targets in the variable `gpus`, and depends on HIP under the
 * name `hip`. `needs` is a use of rocBLAS, and `declared` is where the fix for that adds the dependency.
 */
export const recipes = [
  {
    format: "CMake",
    file: "CMakeLists.txt",
    hip: "hip",
    comment: "#",
    needs: " roc::rocblas",
    declared: "\nfind_package(rocblas CONFIG REQUIRED)",
    text: ({ declared = "", needs = "" } = {}) => `cmake_minimum_required(VERSION 3.21)
project(mill CXX)
set(gpus "gfx90a;gfx1030")
set(GPU_TARGETS "\${gpus}")
find_package(hip CONFIG REQUIRED)${declared}
add_executable(mill mill.cpp)
target_link_libraries(mill PRIVATE hip::device${needs})
`,
  },
  {
    format: "RPM",
    file: "mill.spec",
    hip: "rocm-hip-devel",
    comment: "#",
    needs: "\nexport LDFLAGS=-lrocblas",
    declared: "\nBuildRequires:  rocblas-devel",
    text: ({ declared = "", needs = "" } = {}) => `%global gpus gfx90a;gfx1030
Name:           mill
Version:        1.0
BuildRequires:  cmake
BuildRequires:  rocm-hip-devel
BuildRequires:  rocm-runtime-devel${declared}

%description
It doesn't grind.

%build${needs}
%cmake -DGPU_TARGETS="%{gpus}"
`,
  },
  {
    format: "Spack",
    file: "package.py",
    hip: "hip",
    comment: "#",
    needs: `\n        root = self.spec["rocblas"].prefix`,
    declared: `\n    depends_on("rocblas")`,
    text: ({ declared = "", needs = "" } = {}) => `from spack.package import *


class Mill(CMakePackage):
    """It doesn't grind."""

    version("1.0")
    depends_on("hip")${declared}

    def cmake_args(self):${needs}
        gpus = "gfx90a;gfx1030"
        return [self.define("GPU_TARGETS", gpus)]
`,
  },
  {
    format: "Guix",
    file: "mill.scm",
    hip: "rocm-hip-runtime",
    comment: ";;",
    needs: ` "-DCMAKE_EXE_LINKER_FLAGS=-lrocblas"`,
    declared: " rocblas",
    text: ({ declared = "", needs = "" } = {}) => `(define-module (mill)
  #:use-module (guix packages)
  #:use-module (gnu packages rocm)
  #:use-module (gnu packages rocm-libs))

(define gpus "gfx90a;gfx1030")

(define-public mill
  (package
    (name "mill")
    (version "1.0")
    (build-system cmake-build-system)
    (arguments
     (list #:configure-flags #~(list (string-append "-DGPU_TARGETS=" #$gpus)${needs})))
    (inputs (list rocm-hip-runtime${declared}))))
`,
  },
  {
    format: "PKGBUILD",
    file: "PKGBUILD",
    hip: "hip-runtime-amd",
    comment: "#",
    needs: "\n  export LDFLAGS=-lrocblas",
    declared: " 'rocblas'",
    text: ({ declared = "", needs = "" } = {}) => `pkgname=mill
pkgver=1.0
depends=('glibc' 'hip-runtime-amd'${declared})
gpus="gfx90a;gfx1030"

build() {${needs}
  cmake -DGPU_TARGETS="\${gpus}" .
}
`,
  },
  {
    format: "ebuild",
    file: "mill-1.0.ebuild",
    hip: "dev-util/hip",
    comment: "#",
    needs: "\n\texport LDFLAGS=-lrocblas",
    declared: "\n\tsci-libs/rocBLAS:=",
    text: ({ declared = "", needs = "" } = {}) => `EAPI=8
inherit cmake
gpus="gfx90a;gfx1030"
DEPEND="
\tdev-util/hip:=${declared}
"

src_configure() {${needs}
\tlocal mycmakeargs=( -DGPU_TARGETS="\${gpus}" )
\tcmake_src_configure
}
`,
  },
  {
    format: "conda",
    file: "meta.yaml",
    hip: "hip-devel",
    comment: "#",
    needs: " -DCMAKE_EXE_LINKER_FLAGS=-lrocblas",
    declared: "\n    - rocblas",
    text: ({ declared = "", needs = "" } = {}) => `{% set gpus = "gfx90a;gfx1030" %}
package:
  name: mill
  version: 1.0
build:
  script: cmake -DGPU_TARGETS="{{ gpus }}"${needs} .
requirements:
  host:
    - hip-devel${declared}
`,
  },
  {
    format: "EasyBuild",
    file: "mill-1.0.eb",
    hip: "HIP",
    comment: "#",
    needs: " -DCMAKE_EXE_LINKER_FLAGS=-lrocblas",
    declared: "\n    ('rocBLAS', '4.4.0'),",
    text: ({ declared = "", needs = "" } = {}) => `easyblock = 'CMakeMake'
name = 'mill'
version = '1.0'
toolchain = SYSTEM
dependencies = [
    ('HIP', '6.4.1'),${declared}
]
gpus = "gfx90a;gfx1030"
configopts = '-DGPU_TARGETS="%s"${needs}' % gpus
`,
  },
  {
    format: "Nix",
    file: "default.nix",
    hip: "clr",
    comment: "#",
    needs: ` "-DCMAKE_EXE_LINKER_FLAGS=-lrocblas"`,
    declared: " rocmPackages.rocblas",
    text: ({ declared = "", needs = "" } = {}) => `{ stdenv, rocmPackages }:
let
  gpus = "gfx90a;gfx1030";
in
stdenv.mkDerivation {
  pname = "mill";
  version = "1.0";
  buildInputs = [ rocmPackages.clr${declared} ];
  cmakeFlags = [ "-DGPU_TARGETS=\${gpus}"${needs} ];
}
`,
  },
];

export function recipeOf(format) {
  return recipes.find((each) => each.format === format);
}
