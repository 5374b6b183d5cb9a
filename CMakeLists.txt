cmake_minimum_required(VERSION 3.22)
project(classlint VERSION 0.2.0 DESCRIPTION "A JVM bytecode verifier and linter" LANGUAGES C CXX)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

option(BUILD_TESTING "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(CLASSLINT_UNITY "Compile each target as one file: a faster full build, and inlining across files" ON)
option(CLASSLINT_WERROR "Treat warnings as errors" OFF)
option(CLASSLINT_FUZZERS "Build the libFuzzer targets (needs Clang)" OFF)
set(CLASSLINT_SANITIZE "" CACHE STRING "Sanitizers, as for -fsanitize=")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
set(CMAKE_UNITY_BUILD ${CLASSLINT_UNITY})
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)

include(GNUInstallDirs)
include(cmake/Dependencies.cmake)
include(cmake/Targets.cmake)

add_subdirectory(verifier)
add_subdirectory(loader)
add_subdirectory(rules)
add_subdirectory(tools)

if(BUILD_TESTING AND PROJECT_IS_TOP_LEVEL)
  enable_testing()
  add_subdirectory(tests)
endif()
