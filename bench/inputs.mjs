import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";

const scratch = mkdtempSync(join(tmpdir(), "rocm-bench-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));

/** A new folder that holds `files`, as pairs of a relative path and a text. */
export function folderOf(files) {
  const folder = mkdtempSync(join(scratch, "input-"));
  for (const [name, text] of files) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  return folder;
}

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

const cmakeHead = `cmake_minimum_required(VERSION 3.21)
project(mill LANGUAGES CXX)
include(GNUInstallDirs)

option(MILL_TESTS "Build the tests" ON)
option(MILL_RDC "Link device code separately" OFF)
set(GPU_TARGETS "gfx90a;gfx942;gfx1030;gfx1100" CACHE STRING "GPUs to build for")
find_package(hip CONFIG REQUIRED)
find_package(rocblas CONFIG REQUIRED)
if(hip_VERSION VERSION_LESS 6.0)
  message(FATAL_ERROR "HIP 6 is needed, but this is \${hip_VERSION}")
endif()

function(mill_add_test name)
  add_executable(\${name} \${ARGN})
  target_link_libraries(\${name} PRIVATE hip::host)
  add_test(NAME \${name} COMMAND \${name})
endfunction()

enable_testing()
`;

/** Twenty lines. */
const cmakeLibrary = (name) => `# The kernels of ${name}, and their test.
set(${name}_sources
    ${name}/forward.cpp
    ${name}/backward.cpp)
if("gfx942" IN_LIST GPU_TARGETS)
  list(APPEND ${name}_sources ${name}/matrix_cores.cpp)
endif()
add_library(${name} \${${name}_sources})
target_include_directories(${name} PUBLIC \${CMAKE_CURRENT_SOURCE_DIR}/include)
target_link_libraries(${name} PRIVATE hip::device roc::rocblas)
target_compile_options(${name} PRIVATE -Wall -Wextra)
if(MILL_RDC)
  target_compile_options(${name} PRIVATE -fgpu-rdc)
  target_link_options(${name} PUBLIC -fgpu-rdc --hip-link)
endif()
if(MILL_TESTS)
  mill_add_test(test_${name} ${name}/test.cpp)
endif()
install(TARGETS ${name} DESTINATION \${CMAKE_INSTALL_LIBDIR})

`;

export function cmakeFile(lines) {
  return cmakeHead + times(lines / 20 - 1, (index) => cmakeLibrary(`part${index}`)).join("");
}

export function cmakeProject(files) {
  const parts = times(files - 1, (index) => `part${index}`);
  return [
    ["CMakeLists.txt", cmakeHead + parts.map((part) => `add_subdirectory(${part})\n`).join("")],
    ...parts.map((part) => [`${part}/CMakeLists.txt`, cmakeLibrary(`${part}_a`) + cmakeLibrary(`${part}_b`)]),
  ];
}

export function spec(name, forRocm) {
  const entry = (release) => `* Mon Jan 05 2026 Packager <packager@example.org> - 1.0-${release}\n- Rebuilt\n\n`;
  return `%bcond_without tests
Name:           ${name}
Version:        1.0
Release:        1%{?dist}
Summary:        Grinds numbers
License:        MIT
BuildRequires:  cmake gcc-c++
BuildRequires:  ${forRocm ? "rocm-hip-devel >= 6.0, rocm-runtime-devel, rocblas-devel" : "zlib-devel"}

%description
Grinds numbers finely.

%build
%cmake -DBUILD_TESTING=%{with tests} ${forRocm ? '-DGPU_TARGETS="gfx90a;gfx1030"' : ""}
%cmake_build

%install
%cmake_install

%files
%{_libdir}/lib${name}.so.1*

%changelog
${times(80, entry).join("")}`;
}

export function spackRecipe(forRocm, versions = 20) {
  const version = (index) => `    version("1.${index}", sha256="${String(index % 10).repeat(64)}")\n`;
  const rocm = `    depends_on("rocblas", when="+rocm")
    for target in ROCmPackage.amdgpu_targets:
        depends_on(f"kokkos amdgpu_target={target}", when=f"+rocm amdgpu_target={target}")
`;
  return `from spack.package import *


class Mill(CMakePackage${forRocm ? ", ROCmPackage" : ""}):
    """Grinds numbers finely."""

${times(versions, version).join("")}
    variant("shared", default=True, description="Build shared libraries")
    depends_on("cmake@3.21:", type="build")
${forRocm ? rocm : ""}
    def cmake_args(self):
        args = [self.define_from_variant("BUILD_SHARED_LIBS", "shared")]
${forRocm ? '        args.append(self.define_from_variant("GPU_TARGETS", "amdgpu_target"))' : ""}
        return args
`;
}

// As many files as Fedora and Spack have, and about as many of them for ROCm.
export const generated = {
  cmake: () => cmakeProject(250),
  specs: () => times(23_000, (index) => [`mill${index}.spec`, spec(`mill${index}`, index % 200 === 0)]),
  spack: () => times(8_900, (index) => [`mill${index}/package.py`, spackRecipe(index % 30 === 0)]),
};
