# The benchmark's native parts. tools/bench/run and its test ask for them.
add_executable(bench_measure EXCLUDE_FROM_ALL driver/measure.cpp)
target_link_libraries(bench_measure PRIVATE classlint_settings)

add_executable(bench_inflate EXCLUDE_FROM_ALL contestants/inflate.cpp)
target_link_libraries(bench_inflate PRIVATE classlint_source)
# It must start as quickly as classlint does.
target_link_options(bench_inflate PRIVATE "$<TARGET_PROPERTY:classlint,LINK_OPTIONS>")

add_executable(bench_api EXCLUDE_FROM_ALL contestants/api.cpp)
target_link_libraries(bench_api PRIVATE classlint::classlint classlint_source)

add_custom_target(bench DEPENDS classlint classlint-fuzz bench_measure bench_inflate bench_api)
