if(NOT TARGET classlint_java OR NOT CLASSLINT_INSTALL)
  return()
endif()
get_target_property(parts classlint_java PARTS)

# The tests use the folder as it is installed.
set(prefix "${CMAKE_CURRENT_BINARY_DIR}/installed")
set(repository "${prefix}/${CMAKE_INSTALL_DATADIR}/classlint/maven")
add_test(NAME java-install COMMAND "${CMAKE_COMMAND}" --install "${PROJECT_BINARY_DIR}" --component java --prefix "${prefix}")
set_tests_properties(java-install PROPERTIES FIXTURES_SETUP java)

# Each test compiles itself, which takes about a second.
foreach(part IN ITEMS client gradle maven)
  add_test(NAME java-${part} COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/run" ${part} "${repository}")
  set_tests_properties(java-${part} PROPERTIES
    ENVIRONMENT "CLASSLINT=$<TARGET_FILE:classlint>" FIXTURES_REQUIRED java TIMEOUT 600)
  if(NOT part IN_LIST parts)
    message(WARNING "The test java-${part} cannot run; `tools/setup java` installs what it needs.")
    set_tests_properties(java-${part} PROPERTIES DISABLED ON)
  endif()
endforeach()
