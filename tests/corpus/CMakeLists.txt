find_package(Java 11 REQUIRED COMPONENTS Development)
find_file(ASMTOOLS_JAR asmtools.jar PATHS /usr/share/java /usr/share/java/openjdk-asmtools REQUIRED)

set(harness "${CMAKE_CURRENT_BINARY_DIR}/harness")
set(classes "${CMAKE_CURRENT_BINARY_DIR}/classes")
set(arrangements "${PROJECT_SOURCE_DIR}/corpus/arrangements")
file(GLOB harness_sources CONFIGURE_DEPENDS java/*.java)
list(APPEND harness_sources "${PROJECT_SOURCE_DIR}/tools/fuzz/judge/Linking.java")
file(GLOB_RECURSE case_files CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/corpus/*.cases")

add_custom_command(OUTPUT "${harness}/Assemble.class"
  COMMAND "${Java_JAVAC_EXECUTABLE}" --release 8 -Xlint:all,-options,-path $<$<BOOL:${CLASSLINT_WERROR}>:-Werror>
    -cp "${ASMTOOLS_JAR}" -d "${harness}" ${harness_sources}
  DEPENDS ${harness_sources}
  COMMENT "Compiling the corpus's harness"
  COMMAND_EXPAND_LISTS VERBATIM)
add_custom_command(OUTPUT "${classes}/manifest.tsv"
  COMMAND "${Java_JAVA_EXECUTABLE}" -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -cp "${harness}:${ASMTOOLS_JAR}"
    Assemble "${PROJECT_SOURCE_DIR}" "${classes}"
  DEPENDS "${harness}/Assemble.class" ${case_files} "${PROJECT_SOURCE_DIR}/corpus/prelude"
    "${PROJECT_SOURCE_DIR}/verifier/base/rules.def"
  COMMENT "Assembling the corpus"
  VERBATIM)
add_custom_target(corpus_classes DEPENDS "${classes}/manifest.tsv")

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(test_corpus ${sources})
target_link_libraries(test_corpus PRIVATE classlint_test_support)
# With Clang and libstdc++, the JSON.h of LLVM 14 does not compile as C++20.
set_source_files_properties(json_report.cpp PROPERTIES COMPILE_OPTIONS -std=c++17 SKIP_UNITY_BUILD_INCLUSION ON)
target_compile_definitions(test_corpus PRIVATE
  CORPUS_CLASSES="${classes}" CORPUS_HARNESS="${harness}"
  CORPUS_ARRANGEMENTS="${arrangements}"
  CORPUS_CLASSLINT="${PROJECT_BINARY_DIR}/classlint")
add_dependencies(test_corpus corpus_classes classlint)

add_test(NAME corpus-jvm COMMAND test_corpus [jvm])
add_test(NAME corpus-arrangements
  COMMAND "${Java_JAVA_EXECUTABLE}" -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -cp "${harness}:${ASMTOOLS_JAR}"
    Arrangements "${arrangements}" "${CMAKE_CURRENT_BINARY_DIR}/arrangements" $<TARGET_FILE:classlint>)
add_test(NAME corpus-findings COMMAND test_corpus [findings])
add_test(NAME corpus-snapshots COMMAND test_corpus [snapshots])
