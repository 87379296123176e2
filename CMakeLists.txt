cmake_minimum_required(VERSION 4.4)
project(hashlode VERSION 0.1.0 LANGUAGES C DESCRIPTION "Proof-of-work miner and hash library for NVIDIA GPUs and CPUs")

if(NOT (CMAKE_C_COMPILER_ID STREQUAL "GNU" AND CMAKE_C_COMPILER_VERSION VERSION_GREATER_EQUAL 16) AND
   NOT (CMAKE_C_COMPILER_ID STREQUAL "Clang" AND CMAKE_C_COMPILER_VERSION VERSION_GREATER_EQUAL 22))
  message(FATAL_ERROR "hashlode needs GCC 16 or Clang 22, and ${CMAKE_C_COMPILER} is ${CMAKE_C_COMPILER_ID} "
                      "${CMAKE_C_COMPILER_VERSION}. Run make clean, and name a newer one, as in: CC=gcc-16 make")
endif()

option(HASHLODE_PROGRAM "Build the miner, and not only the library" ON)
option(HASHLODE_CUDA "Build the GPU back end if nvcc is there" ON)
set(HASHLODE_CUDA_ARCHITECTURES native CACHE STRING
    "native (the cards present, or 90), release (all that nvcc supports), or a list such as 86;89")
option(HASHLODE_CUDA_ALL_TABLES "Build the table layouts of smaller cards too, for --table-kib" OFF)
option(HASHLODE_WERROR "Treat warnings as errors" OFF)
set(HASHLODE_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")
option(BUILD_TESTING "Build the tests" ON)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_C_FLAGS_RELEASE "-O2")
add_compile_options(-std=gnu23) # CMAKE_C_STANDARD would leave it out for GCC, and clang-tidy and clangd need it
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
add_compile_options(-fno-semantic-interposition)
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
include(cmake/public.cmake)
if(HASHLODE_PROGRAM)
  include(cmake/program.cmake)
  include(cmake/packages.cmake)
endif()
