# This project has mistakes on purpose. Open it in the editor, or run rocm-lint on it.
cmake_minimum_required(VERSION 3.21)
project(mistakes LANGUAGES CXX)

set(SERVER_GPUS gfx90a gfx924)
set(DESKTOP_GPUS gfx1030:xnack- gfx1100)
set(GPU_TARGETS "${SERVER_GPUS};${DESKTOP_GPUS}" CACHE STRING "GPUs to build for")

find_package(hip 5.7 CONFIG REQUIRED)
find_package(hipfft CONFIG REQUIRED)

add_library(spectra INTERFACE)
target_link_libraries(spectra INTERFACE hip::device roc::hipfft)
