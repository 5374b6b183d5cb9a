classlint_library(classlint_base verifier/base USES classlint_llvm tl::expected)
target_include_directories(classlint_base SYSTEM PUBLIC "${XXHASH_INCLUDE_DIR}")
