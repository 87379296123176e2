cmake_minimum_required(VERSION 3.22)
project(hashlode VERSION 0.1.0 LANGUAGES C)

option(HASHLODE_CUDA "Build the GPU back end if nvcc is there" ON)
set(HASHLODE_CUDA_ARCHITECTURES native CACHE STRING
    "native (the cards present, or 90), release (all that nvcc supports), or a list such as 86;89")
option(HASHLODE_WERROR "Treat warnings as errors" OFF)
set(HASHLODE_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")
option(BUILD_TESTING "Build the tests" ON)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_C_FLAGS_RELEASE "-O2")
set(CMAKE_C_STANDARD 17)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(HASHLODE_SANITIZE)
  add_compile_options(-fsanitize=${HASHLODE_SANITIZE} -fno-sanitize-recover=all -O1 -g1)
  add_compile_definitions(LANE_COMPACT)
  add_link_options(-fsanitize=${HASHLODE_SANITIZE})
endif()

add_library(hashlode_warnings INTERFACE)
target_compile_options(hashlode_warnings INTERFACE -Wall -Wextra -Wconversion $<$<BOOL:${HASHLODE_WERROR}>:-Werror>)

find_package(Python3 3.9 REQUIRED COMPONENTS Interpreter)
find_package(Threads REQUIRED)
enable_testing()

include(cmake/library.cmake)
include(cmake/program.cmake OPTIONAL)
