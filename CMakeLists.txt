cmake_minimum_required(VERSION 3.22)
project(arwic VERSION 0.1.0 LANGUAGES C DESCRIPTION "A character builder and quest tracker for Asheron's Call")

option(ARWIC_TESTS "Build the tests" OFF)
option(ARWIC_BENCH "Build the benchmarks" OFF)
option(ARWIC_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(ARWIC_WERROR "Make the compiler's warnings errors" OFF)
option(ARWIC_FUZZ "Link the fuzz targets with libFuzzer (needs clang)" OFF)

include(scripts/cmake/toolchain.cmake)
include(scripts/cmake/dependencies.cmake)
include(scripts/cmake/targets.cmake)

# Every folder with a CMakeLists.txt is a library or a program with its own link list.
arwic_add_folders(common proto netd statesvc uiproc scripts docs)
if(ARWIC_TESTS OR ARWIC_BENCH OR ARWIC_FUZZ)
  enable_testing()
  arwic_add_folders(tests)
endif()
include(scripts/cmake/package.cmake)
