cmake_minimum_required(VERSION 3.21)
project(saxpy LANGUAGES CXX HIP)

set(CMAKE_CXX_STANDARD 17)
set(CMAKE_HIP_STANDARD 17)

# No GPU target is named here: whoever builds gives them in CMAKE_HIP_ARCHITECTURES.
add_library(saxpy STATIC src/saxpy.hip)
target_include_directories(saxpy PUBLIC src)

include(CTest)
if(BUILD_TESTING)
  add_executable(saxpy_gpu_test test/gpu_test.cpp)
  target_link_libraries(saxpy_gpu_test PRIVATE saxpy)
  add_test(NAME saxpy.gpu COMMAND saxpy_gpu_test)
  set_tests_properties(saxpy.gpu PROPERTIES LABELS gpu)

  add_executable(saxpy_host_test test/host_test.cpp)
  target_include_directories(saxpy_host_test PRIVATE src)
  add_test(NAME saxpy.host COMMAND saxpy_host_test)
  set_tests_properties(saxpy.host PROPERTIES LABELS host)
endif()
