# The manual page and the completions are written by a program of their own, from the commands' options.
classlint_library(classlint_manual tools/manual USES classlint_cli)
classlint_embed(classlint_manual manual_templates.inc "templates/*")
string(TIMESTAMP today "%Y-%m-%d" UTC)

add_executable(classlint_write_manual main/main.cpp)
target_link_libraries(classlint_write_manual PRIVATE classlint_manual)

set(files classlint.1 classlint-fuzz.1 classlint.bash classlint.zsh classlint.fish)
add_custom_command(OUTPUT ${files} COMMAND classlint_write_manual "${PROJECT_VERSION}" "${today}" ${files}
  DEPENDS classlint_write_manual VERBATIM)
add_custom_target(classlint_manual_files ALL DEPENDS ${files})

set(built "${CMAKE_CURRENT_BINARY_DIR}")
install(FILES "${built}/classlint.1" "${built}/classlint-fuzz.1" DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
install(FILES "${built}/classlint.bash" DESTINATION "${CMAKE_INSTALL_DATADIR}/bash-completion/completions" RENAME classlint)
install(FILES "${built}/classlint.zsh" DESTINATION "${CMAKE_INSTALL_DATADIR}/zsh/site-functions" RENAME _classlint)
install(FILES "${built}/classlint.fish" DESTINATION "${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d")
