include_guard()

# classlint_embed(TARGET FILE PATTERN)
# Generates FILE for the target to include in an llvm::StringSwitch: a case for each text file that matches the
# pattern, from its name to its contents. As literals in code, they cost nothing at start-up.
function(classlint_embed target output pattern)
  file(GLOB files CONFIGURE_DEPENDS "${CMAKE_CURRENT_SOURCE_DIR}/${pattern}")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})
  set(cases "")
  foreach(path IN LISTS files)
    get_filename_component(name "${path}" NAME)
    file(READ "${path}" text)
    string(APPEND cases ".Case(\"${name}\", R\"embedded(${text})embedded\")\n")
  endforeach()
  set(folder "${CMAKE_CURRENT_BINARY_DIR}/embedded")
  file(WRITE "${folder}/${output}.new" "${cases}")
  file(COPY_FILE "${folder}/${output}.new" "${folder}/${output}" ONLY_IF_DIFFERENT)
  target_include_directories(${target} PRIVATE "${folder}")
endfunction()
