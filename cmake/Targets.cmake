# Compiler settings for every target of the project.
add_library(classlint_settings INTERFACE)
target_compile_options(classlint_settings INTERFACE
  -Wall -Wextra -Wshadow -Wno-missing-field-initializers -ffunction-sections -fdata-sections
  $<$<BOOL:${CLASSLINT_WERROR}>:-Werror>)
# GCC reports these falsely from inside LLVM's and its own headers.
target_compile_options(classlint_settings INTERFACE $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized -Wno-restrict>)
# Clang 19 blames stable_sort for a deprecated call inside libstdc++ 12. This hides only that library's deprecations.
if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang" AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 19)
  target_compile_options(classlint_settings INTERFACE -U__DEPRECATED)
endif()
target_link_options(classlint_settings INTERFACE LINKER:--gc-sections LINKER:--as-needed)
if(CLASSLINT_SANITIZE)
  target_compile_options(classlint_settings INTERFACE -fsanitize=${CLASSLINT_SANITIZE} -fno-sanitize-recover=all)
  target_link_options(classlint_settings INTERFACE -fsanitize=${CLASSLINT_SANITIZE})
endif()
if(CLASSLINT_FUZZERS)
  target_compile_options(classlint_settings INTERFACE -fsanitize=fuzzer-no-link)
  target_link_options(classlint_settings INTERFACE -fsanitize=fuzzer-no-link)
endif()

# classlint_library(NAME FOLDER... [HOT] [USES TARGET...])
# A library of the sources directly in the given folders, which are relative to the project's root.
# Its include path holds links to those folders alone, so a file can include only from its own library and from
# those that it USES. That is how the layers are enforced. HOT marks one that every class goes through.
function(classlint_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg HOT "" USES)
  set(include_root "${PROJECT_BINARY_DIR}/include/${name}")
  add_library(${name} STATIC)
  # They go into the shared library too. Hidden symbols make that cost the program nothing.
  set_target_properties(${name} PROPERTIES
    POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
  foreach(folder IN LISTS arg_UNPARSED_ARGUMENTS)
    file(GLOB sources CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/${folder}/*.cpp")
    target_sources(${name} PRIVATE ${sources})
    get_filename_component(parent "${include_root}/${folder}" DIRECTORY)
    file(MAKE_DIRECTORY "${parent}")
    file(CREATE_LINK "${PROJECT_SOURCE_DIR}/${folder}" "${include_root}/${folder}" SYMBOLIC)
  endforeach()
  # In a file of this size, GCC's usual budget for inlining runs out before it gets to the inner loops.
  if(arg_HOT AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    target_compile_options(${name} PRIVATE --param=inline-unit-growth=300 --param=large-function-growth=400
      --param=max-inline-insns-single=400 --param=max-inline-insns-auto=80)
  endif()
  target_include_directories(${name} PUBLIC "${include_root}")
  target_link_libraries(${name} PUBLIC classlint_settings ${arg_USES})
endfunction()
