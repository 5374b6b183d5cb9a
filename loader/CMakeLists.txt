classlint_library(classlint_source loader/source USES classlint_base)
target_include_directories(classlint_source SYSTEM PRIVATE "${DEFLATE_INCLUDE_DIR}")
target_link_libraries(classlint_source PRIVATE "${DEFLATE_LIBRARY}")
