# A user's project. The tests write get.cmake and use.cmake from the examples of docs/install.md.
cmake_minimum_required(VERSION 3.22)
project(consumer LANGUAGES C CXX)

# Settings that classlint's own code would not compile with.
set(CMAKE_CXX_STANDARD 11)
add_compile_options(-Werror -Wconversion "$<$<COMPILE_LANGUAGE:CXX>:-fno-exceptions;-fno-rtti>")

include(get.cmake)

include(CTest)
add_executable(generator generator.c)
include(use.cmake)

add_test(NAME planted_fault COMMAND classlint::cli shop.jar -cp pricing-2.jar)
set_tests_properties(planted_fault PROPERTIES PASS_REGULAR_EXPRESSION "missing-method.*Invoice.java:8")
add_test(NAME library COMMAND generator)
add_custom_command(TARGET generator POST_BUILD COMMAND classlint::cli --version)
