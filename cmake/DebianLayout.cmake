# Run by CPack on the staged files: brings those of the .deb into line with Debian's policy.
if(NOT CPACK_GENERATOR STREQUAL "DEB")
  return()
endif()
set(share "${CPACK_TEMPORARY_DIRECTORY}${CPACK_PACKAGING_INSTALL_PREFIX}/share")

# Debian's zsh reads site-functions only under /usr/local.
file(RENAME "${share}/zsh/site-functions" "${share}/zsh/vendor-completions")

file(WRITE "${share}/lintian/overrides/classlint" [[
# Linked statically, because loading shared libraries takes longer than checking a class.
classlint: embedded-library
]])
file(CHMOD "${share}/lintian" "${share}/lintian/overrides" PERMISSIONS ${CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS})
file(CHMOD "${share}/lintian/overrides/classlint" PERMISSIONS OWNER_READ OWNER_WRITE GROUP_READ WORLD_READ)

file(RENAME "${share}/doc/classlint/CHANGELOG.md" "${share}/doc/classlint/changelog")
file(GLOB pages "${share}/man/man1/*.1")
execute_process(COMMAND gzip -9n ${pages} "${share}/doc/classlint/changelog" COMMAND_ERROR_IS_FATAL ANY)
