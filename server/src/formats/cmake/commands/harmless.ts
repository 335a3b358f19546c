import { keywords } from "../call";

/** Commands of CMake, its modules and rocm-cmake that neither set a variable by name nor bring a package. */
const inert = keywords(`
  add_dependencies add_feature_info cmake_print_properties cmake_print_variables
  cmake_pop_check_state cmake_push_check_state cmake_reset_check_state define_property
  enable_testing export externalproject_add_stepdependencies externalproject_add_steptargets feature_summary
  fetchcontent_declare generate_export_header gtest_add_tests gtest_discover_tests catch_discover_tests
  include_regular_expression mark_as_advanced set_package_properties set_tests_properties
  source_group target_precompile_headers variable_watch write_basic_package_version_file doxygen_add_docs
  rocm_create_package rocm_export_targets rocm_install rocm_install_targets rocm_install_symlink_subdir rocm_set_soversion
  rocm_setup_version rocm_clang_tidy_check rocm_enable_clang_tidy rocm_enable_cppcheck rocm_enable_test_package
  rocm_add_doxygen_doc rocm_add_sphinx_doc rocm_wrap_header_dir rocm_wrap_header_file rocm_install_test rocm_mark_as_test`);

/** Those that may set variables which their arguments name, but bring no package. */
const settingVariables = keywords(`
  aux_source_directory build_command cmake_host_system_information create_test_sourcelist externalproject_get_property
  fetchcontent_getproperties fetchcontent_populate get_cmake_property get_source_file_property
  get_test_property processorcount select_library_configurations site_name test_big_endian try_run
  pkg_get_variable find_package_message`);

/** Whether a command that we do not evaluate surely leaves variables, or at least imported targets, as they are. */
export function isHarmless(name: string, to: "variables" | "targets"): boolean {
  if (inert.has(name) || /^(cpack_|rocm_package_)/.test(name)) return true;
  return (
    to === "targets" && (settingVariables.has(name) || /^(check_|ctest_|rocm_(get|set|read|find_program)_)/.test(name))
  );
}

/** Modules of CMake and of rocm-cmake that only define commands and variables. */
export function isHarmlessModule(name: string): boolean {
  return /^(Check[A-Z]\w*|CMake[A-Z]\w*|CPack\w*|CTest\w*|ROCM[A-Z][a-z]\w*|ExternalProject|FetchContent|FeatureSummary|GNUInstallDirs|GenerateExportHeader|GoogleTest|Catch|InstallRequiredSystemLibraries|ProcessorCount|SelectLibraryConfigurations|TestBigEndian|FindPackage(HandleStandardArgs|Message)|FindPkgConfig|FortranCInterface)$/.test(
    name,
  );
}

const unrelatedPackages = keywords(`
  backtrace benchmark bison blas boost bzip2 catch2 cli11 cuda cudatoolkit curl curses cxxopts doxygen eigen3 expat fftw
  flex fmt gflags git glew glfw3 glog glut googlebench googlebenchmark googletest gtest hdf5 iconv intl java jni jpeg lapack libdw libelf liblzma libxml2 mpi
  msgpack netcdf nlohmann_json numa opencl opencv opengl openmp openssl perl pkgconfig png protobuf pybind11 python
  python2 python3 pythoninterp pythonlibs qt5 qt6 sdl2 spdlog sphinx sqlite3 swig tbb threads tiff vulkan x11 yaml-cpp zlib zstd`);

/** Whether a package is well known to find nothing of ROCm. */
export function isUnrelatedPackage(name: string): boolean {
  return unrelatedPackages.has(name.toLowerCase());
}
