find_program(FUZZ_JAVAC javac HINTS "$ENV{JAVA_HOME}/bin" REQUIRED)
file(REAL_PATH "${FUZZ_JAVAC}" javac)
get_filename_component(jdk "${javac}/../.." ABSOLUTE)

set(seeds "${CMAKE_CURRENT_BINARY_DIR}/seeds")
file(GLOB seed_sources CONFIGURE_DEPENDS seeds/*.java)
add_custom_command(OUTPUT "${seeds}/seeds/Flow.class"
  COMMAND "${CMAKE_COMMAND}" -E make_directory "${seeds}"
  COMMAND "${javac}" -g -parameters -d "${seeds}" ${seed_sources}
  DEPENDS ${seed_sources} VERBATIM)
add_custom_target(fuzz_seeds ALL DEPENDS "${seeds}/seeds/Flow.class")

add_dependencies(test_fuzz fuzz_seeds)
target_include_directories(test_fuzz PRIVATE "${PROJECT_SOURCE_DIR}")
target_compile_definitions(test_fuzz PRIVATE FUZZ_SEEDS="${seeds}" FUZZ_JDK="${jdk}")

add_test(NAME differential
  COMMAND classlint-fuzz diff --jdk "${jdk}" --classlint $<TARGET_FILE:classlint> -cp "${seeds}"
          --seed 1 --count 3000 --reduce 3 --out "${CMAKE_CURRENT_BINARY_DIR}/differential" "${seeds}")
