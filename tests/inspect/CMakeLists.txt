find_package(Java 11 REQUIRED COMPONENTS Development)

set(classes "${CMAKE_CURRENT_BINARY_DIR}/classes")
file(GLOB_RECURSE programs CONFIGURE_DEPENDS java/*.java)
add_custom_command(OUTPUT "${classes}/Probe.class"
  COMMAND "${Java_JAVAC_EXECUTABLE}" --release 8 -Xlint:all,-options $<$<BOOL:${CLASSLINT_WERROR}>:-Werror>
    -d "${classes}" ${programs}
  DEPENDS ${programs} COMMAND_EXPAND_LISTS VERBATIM)
add_custom_target(inspect_programs DEPENDS "${classes}/Probe.class")

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(test_inspect ${sources})
target_link_libraries(test_inspect PRIVATE classlint_test_support classlint_inspect)
target_compile_definitions(test_inspect PRIVATE INSPECT_CLASSES="${classes}")
add_dependencies(test_inspect inspect_programs)
add_test(NAME inspect COMMAND test_inspect)
