# Run by CPack on the staged files, before it packs them.
if(CPACK_GENERATOR STREQUAL "DEB")
  set(share "${CPACK_TEMPORARY_DIRECTORY}${CPACK_PACKAGING_INSTALL_PREFIX}/share")

  # Debian's zsh reads site-functions only under /usr/local.
  file(RENAME "${share}/zsh/site-functions" "${share}/zsh/vendor-completions")

  file(RENAME "${share}/doc/classlint/CHANGELOG.md" "${share}/doc/classlint/changelog")
  file(GLOB pages "${share}/man/man1/*.1")
  execute_process(COMMAND gzip -9n ${pages} "${share}/doc/classlint/changelog" COMMAND_ERROR_IS_FATAL ANY)

  file(WRITE "${share}/lintian/overrides/classlint" [[
# Linked statically, because loading shared libraries takes longer than checking a class.
classlint: embedded-library
# One package holds the programs, the library and its header.
classlint: link-to-shared-library-in-wrong-package
classlint: package-name-doesnt-match-sonames
classlint: pkg-config-unavailable-for-cross-compilation
# CPack calls ldconfig from scripts of its own.
classlint: lacks-ldconfig-trigger
classlint: maintscript-calls-ldconfig
]])
endif()

# Whatever the builder's umask.
execute_process(COMMAND chmod -R u+w,go=rX "${CPACK_TEMPORARY_DIRECTORY}" COMMAND_ERROR_IS_FATAL ANY)
