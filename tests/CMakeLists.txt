find_package(Catch2 REQUIRED)
if(TARGET Catch2::Catch2WithMain)
  add_library(classlint_catch_main INTERFACE)
  target_link_libraries(classlint_catch_main INTERFACE Catch2::Catch2WithMain)
else()
  # Distributions build Catch2 2 without its main. It is slow to optimise and gains nothing by it.
  file(CONFIGURE OUTPUT catch_main.cpp CONTENT "#define CATCH_CONFIG_MAIN\n#include <catch2/catch.hpp>\n")
  add_library(classlint_catch_main STATIC "${CMAKE_CURRENT_BINARY_DIR}/catch_main.cpp")
  target_compile_options(classlint_catch_main PRIVATE -O0 -g0)
  target_link_libraries(classlint_catch_main PUBLIC Catch2::Catch2)
endif()

classlint_library(classlint_test_support tests/support USES classlint_base classlint_catch_main)
target_compile_options(classlint_test_support PUBLIC -O0)
target_include_directories(classlint_test_support SYSTEM PRIVATE "${CLASSLINT_DEFLATE_INCLUDE_DIR}")
target_link_libraries(classlint_test_support PRIVATE "${CLASSLINT_DEFLATE_LIBRARY}")

# classlint_test(FOLDER USES...): one Catch2 program, `test_FOLDER`, from the sources in tests/FOLDER.
function(classlint_test folder)
  file(GLOB sources CONFIGURE_DEPENDS "${CMAKE_CURRENT_SOURCE_DIR}/${folder}/*.cpp")
  add_executable(test_${folder} ${sources})
  target_link_libraries(test_${folder} PRIVATE classlint_test_support ${ARGN})
  add_test(NAME ${folder} COMMAND test_${folder})
endfunction()

find_package(rapidcheck REQUIRED)
classlint_test(verifier classlint_verifier rapidcheck)

classlint_test(source classlint_source)
target_include_directories(test_source PRIVATE "${PROJECT_SOURCE_DIR}")

classlint_test(rules classlint_rules)

classlint_test(report classlint_report)
target_include_directories(test_report PRIVATE "${PROJECT_SOURCE_DIR}")
target_compile_definitions(test_report PRIVATE BROWSER_CHECKS="${CMAKE_CURRENT_SOURCE_DIR}/report/browser_checks.js")
find_program(CHROMIUM NAMES chromium chromium-browser)
add_test(NAME report_in_browser COMMAND test_report "[browser]")
# A Chromium in a snap has a /tmp of its own.
set_tests_properties(report_in_browser PROPERTIES
  ENVIRONMENT "CHROMIUM=${CHROMIUM};TMPDIR=${CMAKE_CURRENT_BINARY_DIR}" TIMEOUT 300)
if(NOT CHROMIUM)
  set_tests_properties(report_in_browser PROPERTIES DISABLED ON)
endif()

file(GLOB_RECURSE demo_sources CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/tools/demo/*")
add_custom_command(OUTPUT demo/shop.jar COMMAND "${PROJECT_SOURCE_DIR}/tools/demo/build" demo DEPENDS ${demo_sources})
add_custom_target(demo_classes DEPENDS demo/shop.jar)
classlint_test(cli classlint_cli)
add_dependencies(test_cli classlint demo_classes)
target_include_directories(test_cli PRIVATE "${PROJECT_SOURCE_DIR}")
target_compile_definitions(test_cli PRIVATE PROJECT_FOLDER="${PROJECT_SOURCE_DIR}"
  PROGRAM_FOLDER="$<TARGET_FILE_DIR:classlint>" DEMO_FOLDER="${CMAKE_CURRENT_BINARY_DIR}/demo")

find_program(ACTIONLINT actionlint PATHS "$ENV{XDG_CACHE_HOME}" "$ENV{HOME}/.cache" PATH_SUFFIXES classlint/actionlint/bin)
add_test(NAME actionlint COMMAND test_cli "[actionlint]")
set_tests_properties(actionlint PROPERTIES ENVIRONMENT "ACTIONLINT=${ACTIONLINT}")
if(NOT ACTIONLINT)
  message(WARNING "The test actionlint cannot run; `tools/setup test` installs what it needs.")
  set_tests_properties(actionlint PROPERTIES DISABLED ON)
endif()

file(GLOB_RECURSE adoption_sources CONFIGURE_DEPENDS cli/adoption/*)
add_custom_command(OUTPUT adoption/app.jar
  COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/cli/adoption/build" adoption DEPENDS ${adoption_sources})
add_custom_target(adoption_classes DEPENDS adoption/app.jar)
add_dependencies(test_cli adoption_classes)
target_compile_definitions(test_cli PRIVATE ADOPTION_FOLDER="${CMAKE_CURRENT_BINARY_DIR}/adoption")

classlint_test(fuzz classlint_fuzz_commands)
add_subdirectory(fuzz)

classlint_test(pipeline classlint_driver classlint_fuzz_commands rapidcheck)
add_dependencies(test_pipeline fuzz_seeds)
target_include_directories(test_pipeline PRIVATE "${PROJECT_SOURCE_DIR}")
target_compile_definitions(test_pipeline PRIVATE FUZZ_SEEDS="${CMAKE_CURRENT_BINARY_DIR}/fuzz/seeds")

classlint_test(embedding classlint::classlint)
if(CMAKE_BUILD_TYPE STREQUAL Release AND NOT CLASSLINT_SANITIZE)
  find_program(CLANG clang)
  add_test(NAME embedding_examples COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/embedding/examples" "${PROJECT_BINARY_DIR}"
    "$<$<BOOL:${CLANG}>:${CLANG}>")
  add_executable(out_of_memory embedding/out_of_memory.c)
  target_link_libraries(out_of_memory PRIVATE classlint::classlint)
  add_dependencies(out_of_memory demo_classes)
  add_test(NAME embedding_out_of_memory COMMAND out_of_memory demo/shop/shop/Invoice.class demo/pricing-2.jar)
  set_tests_properties(embedding_out_of_memory PROPERTIES FAIL_REGULAR_EXPRESSION ".")
  # Sanitizers cannot start under a limit on the address space.
  add_test(NAME cli_out_of_memory COMMAND test_cli "[memory]")
endif()

add_subdirectory(corpus)
add_subdirectory(dump)
add_subdirectory(inspect)
add_subdirectory(package)
add_subdirectory(java)

classlint_test(explain classlint_explain)
add_dependencies(test_explain corpus_classes)
target_include_directories(test_explain PRIVATE "${PROJECT_SOURCE_DIR}")
target_compile_definitions(test_explain PRIVATE CORPUS_CLASSES="${CMAKE_CURRENT_BINARY_DIR}/corpus/classes")

if(CMAKE_BUILD_TYPE STREQUAL Release AND NOT CLASSLINT_SANITIZE)
  add_custom_target(bench_for_test ALL)
  add_dependencies(bench_for_test bench)
  add_test(NAME bench COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/bench/smoke" "${PROJECT_BINARY_DIR}")
endif()
