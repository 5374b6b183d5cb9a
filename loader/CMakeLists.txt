classlint_library(classlint_source loader/source HOT USES classlint_verifier)
target_include_directories(classlint_source SYSTEM PRIVATE "${CLASSLINT_DEFLATE_INCLUDE_DIR}")
target_link_libraries(classlint_source PRIVATE "${CLASSLINT_DEFLATE_LIBRARY}")

classlint_library(classlint_link loader/link HOT USES classlint_source classlint_verifier)
classlint_library(classlint_pipeline loader/pipeline HOT USES classlint_link)
classlint_library(classlint_explain loader/explain USES classlint_pipeline classlint_trace)
classlint_library(classlint_inspection loader/inspect USES classlint_pipeline classlint_trace)
classlint_library(classlint_reach loader/reach USES classlint_pipeline)
