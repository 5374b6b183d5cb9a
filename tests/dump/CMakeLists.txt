find_package(Java 17 REQUIRED COMPONENTS Development)
file(REAL_PATH "${Java_JAVAC_EXECUTABLE}" javac)
get_filename_component(jdk "${javac}/../.." ABSOLUTE)

set(classes "${CMAKE_CURRENT_BINARY_DIR}/classes")
file(GLOB_RECURSE samples CONFIGURE_DEPENDS samples/*.java)
add_custom_command(OUTPUT "${classes}/module-info.class"
  COMMAND "${javac}" --release 17 -g -parameters -d "${classes}" ${samples} DEPENDS ${samples} VERBATIM)
add_custom_target(dump_samples DEPENDS "${classes}/module-info.class")

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(test_dump ${sources})
target_link_libraries(test_dump PRIVATE classlint_test_support classlint_dump classlint_mutator)
add_test(NAME dump COMMAND test_dump)
add_dependencies(test_dump dump_samples)
target_compile_definitions(test_dump PRIVATE DUMP_CLASSES="${classes}" DUMP_JDK="${jdk}")

find_program(GRAPHVIZ_DOT dot)
add_test(NAME dump_in_graphviz COMMAND test_dump "[graphviz]")
if(NOT GRAPHVIZ_DOT)
  set_tests_properties(dump_in_graphviz PROPERTIES DISABLED ON)
endif()
