classlint_library(classlint_mutator tools/fuzz/model tools/fuzz/mutator USES classlint_verifier)
classlint_library(classlint_differ tools/fuzz/diff USES classlint_mutator)
classlint_library(classlint_fuzz_commands tools/fuzz/cli USES classlint_differ classlint_source)

# The JVM's side travels inside the executable, as source.
classlint_embed(classlint_differ judge_sources.inc "judge/*.java")

find_package(CLI11 REQUIRED)
add_executable(classlint-fuzz main.cpp)
target_link_libraries(classlint-fuzz PRIVATE classlint_fuzz_commands CLI11::CLI11)
install(TARGETS classlint-fuzz)
