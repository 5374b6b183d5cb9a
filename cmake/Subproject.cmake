# Settings for a build inside another project. They reach only classlint's own folders.

# The parent's warnings are for its own code, and CLI11 and toml++ need exceptions and RTTI.
add_compile_options(-w -fexceptions $<$<COMPILE_LANGUAGE:CXX>:-frtti>)

# A parent with no build type would get a checker many times slower.
if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  string(PREPEND CMAKE_CXX_FLAGS "${CMAKE_CXX_FLAGS_RELEASE} ")
endif()

# project() lends its version to a parent that has none.
get_directory_property(parent_version DIRECTORY "${CMAKE_SOURCE_DIR}" DEFINITION PROJECT_VERSION)
if(NOT parent_version)
  foreach(part "" _MAJOR _MINOR _PATCH _TWEAK)
    unset(CMAKE_PROJECT_VERSION${part} CACHE)
  endforeach()
endif()
