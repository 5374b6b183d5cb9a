# The Java client and the plugins for Gradle and Maven, as a folder in Maven's layout.
set(CLASSLINT_JAVA AUTO CACHE STRING "Build the Java client and the plugins: ON, OFF, or AUTO for those whose tools are found")
set_property(CACHE CLASSLINT_JAVA PROPERTY STRINGS AUTO ON OFF)

if(NOT CLASSLINT_JAVA STREQUAL "AUTO")
  if(NOT CLASSLINT_JAVA)
    return()
  endif()
  set(parts client gradle maven)
elseif(PROJECT_IS_TOP_LEVEL AND CLASSLINT_INSTALL AND NOT CLASSLINT_SANITIZE)
  find_package(Java 11 QUIET COMPONENTS Development)
  if(NOT Java_FOUND)
    return()
  endif()
  execute_process(COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/build" --list OUTPUT_VARIABLE parts COMMAND_ERROR_IS_FATAL ANY)
  separate_arguments(parts UNIX_COMMAND "${parts}")
else()
  return()
endif()
message(STATUS "Java parts to build: ${parts}")

set(repository "${PROJECT_BINARY_DIR}/maven")
file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.java)
add_custom_command(OUTPUT repository.stamp
  COMMAND "${CMAKE_COMMAND}" -E rm -rf "${repository}"
  COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/build" "${repository}" ${parts}
  COMMAND "${CMAKE_COMMAND}" -E touch repository.stamp
  DEPENDS ${sources} "${CMAKE_CURRENT_SOURCE_DIR}/build" pom.xml debian-settings.xml "${PROJECT_SOURCE_DIR}/CMakeLists.txt"
  COMMENT "Building the Java client and the plugins"
  VERBATIM)
add_custom_target(classlint_java ALL DEPENDS repository.stamp)
set_target_properties(classlint_java PROPERTIES PARTS "${parts}")

if(CLASSLINT_INSTALL)
  install(DIRECTORY "${repository}" DESTINATION "${CMAKE_INSTALL_DATADIR}/classlint" COMPONENT java)
endif()
