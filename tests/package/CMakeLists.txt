# Only the build that is shipped is packaged.
if(NOT CMAKE_BUILD_TYPE STREQUAL "Release" OR CLASSLINT_SANITIZE)
  return()
endif()

add_test(NAME package COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/packages" "${PROJECT_BINARY_DIR}" "${PROJECT_VERSION}")
add_test(NAME package_fetch COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/fetch")
set_tests_properties(package package_fetch PROPERTIES TIMEOUT 300)
