# Everything comes from the distribution's packages; tools/setup installs them on Debian and Ubuntu.
find_package(Threads REQUIRED)
find_package(tl-expected REQUIRED)

find_program(LLVM_CONFIG REQUIRED
  NAMES llvm-config llvm-config-19 llvm-config-18 llvm-config-17 llvm-config-16 llvm-config-15 llvm-config-14)
execute_process(COMMAND "${LLVM_CONFIG}" --includedir OUTPUT_VARIABLE llvm_include_dir OUTPUT_STRIP_TRAILING_WHITESPACE)
execute_process(COMMAND "${LLVM_CONFIG}" --libdir OUTPUT_VARIABLE llvm_library_dir OUTPUT_STRIP_TRAILING_WHITESPACE)

# Static archives: loading the shared LLVM would take longer than checking a small jar.
find_library(LLVM_SUPPORT_LIBRARY libLLVMSupport.a HINTS "${llvm_library_dir}" REQUIRED)
find_library(LLVM_DEMANGLE_LIBRARY libLLVMDemangle.a HINTS "${llvm_library_dir}" REQUIRED)
find_library(TERMINFO_LIBRARY NAMES libtinfo.a tinfo ncurses REQUIRED)
add_library(classlint_llvm INTERFACE)
target_include_directories(classlint_llvm SYSTEM INTERFACE "${llvm_include_dir}")
target_link_libraries(classlint_llvm INTERFACE
  "${LLVM_SUPPORT_LIBRARY}" "${LLVM_DEMANGLE_LIBRARY}" "${TERMINFO_LIBRARY}" Threads::Threads ${CMAKE_DL_LIBS})

find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)
find_path(TOML_INCLUDE_DIR toml++/toml.h REQUIRED)
find_path(DEFLATE_INCLUDE_DIR libdeflate.h REQUIRED)
find_library(DEFLATE_LIBRARY NAMES libdeflate.a deflate REQUIRED)
