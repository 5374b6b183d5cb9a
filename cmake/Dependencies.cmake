# Everything comes from the distribution's packages; tools/setup installs them on Debian and Ubuntu.
# The cache is shared with a parent project, hence the prefix on its entries.
find_package(Threads REQUIRED)
find_package(tl-expected REQUIRED)

find_program(CLASSLINT_LLVM_CONFIG REQUIRED
  NAMES llvm-config llvm-config-19 llvm-config-18 llvm-config-17 llvm-config-16 llvm-config-15 llvm-config-14)
foreach(folder includedir libdir)
  execute_process(COMMAND "${CLASSLINT_LLVM_CONFIG}" --${folder}
    OUTPUT_VARIABLE llvm_${folder} OUTPUT_STRIP_TRAILING_WHITESPACE RESULT_VARIABLE failure)
  if(failure)
    message(FATAL_ERROR "Cannot run ${CLASSLINT_LLVM_CONFIG} (CLASSLINT_LLVM_CONFIG): ${failure}")
  endif()
endforeach()

# Static archives: loading the shared LLVM would take longer than checking a small jar.
# They are not cached, so that they always belong to the headers.
find_library(classlint_llvm_support libLLVMSupport.a PATHS "${llvm_libdir}" NO_DEFAULT_PATH NO_CACHE REQUIRED)
find_library(classlint_llvm_demangle libLLVMDemangle.a PATHS "${llvm_libdir}" NO_DEFAULT_PATH NO_CACHE REQUIRED)
find_library(CLASSLINT_TERMINFO_LIBRARY NAMES libtinfo.a tinfo ncurses REQUIRED)
# A distribution's archive need not be fit for a shared library.
find_library(CLASSLINT_SHARED_TERMINFO_LIBRARY NAMES tinfo ncurses REQUIRED)
set(is_shared "$<STREQUAL:$<TARGET_PROPERTY:TYPE>,SHARED_LIBRARY>")
set(terminfo "$<IF:${is_shared},${CLASSLINT_SHARED_TERMINFO_LIBRARY},${CLASSLINT_TERMINFO_LIBRARY}>")
add_library(classlint_llvm INTERFACE)
target_include_directories(classlint_llvm SYSTEM INTERFACE "${llvm_includedir}")
target_link_libraries(classlint_llvm INTERFACE "${classlint_llvm_support}" "${classlint_llvm_demangle}"
  "${terminfo}" Threads::Threads ${CMAKE_DL_LIBS})

find_path(CLASSLINT_XXHASH_INCLUDE_DIR xxhash.h REQUIRED)
find_path(CLASSLINT_TOML_INCLUDE_DIR toml++/toml.h REQUIRED)
find_path(CLASSLINT_DEFLATE_INCLUDE_DIR libdeflate.h REQUIRED)
find_library(CLASSLINT_DEFLATE_LIBRARY NAMES libdeflate.a deflate REQUIRED)
