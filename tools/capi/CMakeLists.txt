# libclasslint: everything that the program has, behind classlint.h.
add_library(classlint_capi SHARED classlint.cpp)
add_library(classlint::classlint ALIAS classlint_capi)
set_target_properties(classlint_capi PROPERTIES
  OUTPUT_NAME classlint EXPORT_NAME classlint VERSION ${PROJECT_VERSION} SOVERSION 1
  LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}" LINK_DEPENDS "${CMAKE_CURRENT_SOURCE_DIR}/exports.map")
target_link_libraries(classlint_capi PRIVATE classlint_cli)
target_link_options(classlint_capi PRIVATE "LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map")
target_compile_definitions(classlint_capi PRIVATE CLASSLINT_VERSION="${PROJECT_VERSION}")
target_include_directories(classlint_capi PUBLIC
  "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>" "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")

install(TARGETS classlint_capi EXPORT classlint)
install(FILES classlint.h TYPE INCLUDE)

include(CMakePackageConfigHelpers)
set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/classlint")
install(EXPORT classlint NAMESPACE classlint:: FILE classlint-config.cmake DESTINATION "${package_folder}")
write_basic_package_version_file(classlint-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/classlint-config-version.cmake" DESTINATION "${package_folder}")

# Relative paths, so that the installed tree can be moved.
file(RELATIVE_PATH prefix_from_pkgconfig "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig" "${CMAKE_INSTALL_PREFIX}")
file(RELATIVE_PATH libdir_from_prefix "${CMAKE_INSTALL_PREFIX}" "${CMAKE_INSTALL_FULL_LIBDIR}")
file(RELATIVE_PATH includedir_from_prefix "${CMAKE_INSTALL_PREFIX}" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
configure_file(classlint.pc.in classlint.pc @ONLY)
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/classlint.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
