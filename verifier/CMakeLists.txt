classlint_library(classlint_base verifier/base HOT USES classlint_llvm tl::expected)
target_include_directories(classlint_base SYSTEM PUBLIC "${CLASSLINT_XXHASH_INCLUDE_DIR}")

classlint_library(classlint_verifier verifier/classfile verifier/bytecode verifier/flow HOT USES classlint_base)
classlint_library(classlint_trace verifier/trace USES classlint_verifier)
