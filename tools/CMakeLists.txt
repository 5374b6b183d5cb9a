include("${PROJECT_SOURCE_DIR}/cmake/Embed.cmake")

if(CLASSLINT_FUZZERS)
  add_subdirectory(fuzz/targets)
endif()

classlint_library(classlint_report tools/report USES classlint_base classlint_catalogue)
target_compile_definitions(classlint_report PRIVATE CLASSLINT_VERSION="${PROJECT_VERSION}")
classlint_embed(classlint_report page_files.inc "report/page/report.*")

classlint_library(classlint_driver tools/driver tools/configuration tools/places
  USES classlint_reach classlint_rules classlint_explain classlint_pipeline classlint_report)
target_include_directories(classlint_driver SYSTEM PRIVATE "${CLASSLINT_TOML_INCLUDE_DIR}")

classlint_library(classlint_inspect tools/inspect USES classlint_driver classlint_inspection)
classlint_library(classlint_dump tools/dump USES classlint_driver classlint_trace)

find_package(CLI11 REQUIRED)
classlint_library(classlint_cli tools/cli USES classlint_driver classlint_dump classlint_inspect classlint_catalogue)
target_link_libraries(classlint_cli PRIVATE CLI11::CLI11)
target_compile_definitions(classlint_cli PRIVATE CLASSLINT_VERSION="${PROJECT_VERSION}")

add_subdirectory(manual)

add_executable(classlint cli/main/main.cpp)
target_link_libraries(classlint PRIVATE classlint_cli)
set_target_properties(classlint PROPERTIES EXPORT_NAME cli)
# Binding the shared C++ library takes longer than checking a class. Sanitizers need it shared.
include(CheckLinkerFlag)
check_linker_flag(CXX "-static-libstdc++;-static-libgcc" CLASSLINT_HAS_STATIC_RUNTIME)
if(CLASSLINT_HAS_STATIC_RUNTIME AND NOT CLASSLINT_SANITIZE)
  target_link_options(classlint PRIVATE -static-libstdc++ -static-libgcc)
endif()
install(TARGETS classlint EXPORT classlint)

add_subdirectory(capi)
add_subdirectory(fuzz)
add_subdirectory(java)
add_subdirectory(bench)
