# hashlode_core: the hash functions, the table of algorithms and the back ends. It needs only libc.

set(GENERATED ${CMAKE_BINARY_DIR}/generated)
file(MAKE_DIRECTORY ${GENERATED})
file(GLOB table_sources CONFIGURE_DEPENDS tools/tables/*.py)
add_custom_command(
  OUTPUT ${GENERATED}/hash_tables.h
  COMMAND Python3::Interpreter -B ${PROJECT_SOURCE_DIR}/tools/make_tables.py ${GENERATED}/hash_tables.h
  DEPENDS tools/make_tables.py ${table_sources})
add_custom_target(hash_tables DEPENDS ${GENERATED}/hash_tables.h)

add_library(hashlode_core STATIC
  src/algo/algorithm.c src/algo/chain.c src/algo/digest.c src/algo/error.c src/algo/fusion.c
  src/algo/order.c src/algo/plan.c src/algo/stage.c src/algo/table.c
  src/cpu/engine.c src/cpu/levels.c
  src/device/device.c src/device/scanner.c src/device/selftest.c)
target_include_directories(hashlode_core PUBLIC src)
target_include_directories(hashlode_core SYSTEM PUBLIC ${GENERATED})
target_link_libraries(hashlode_core PRIVATE hashlode_warnings PUBLIC Threads::Threads ${CMAKE_DL_LIBS} m)
add_dependencies(hashlode_core hash_tables)

# Only these files get instruction-set flags; src/cpu/levels.c checks for the same features at run time.
function(add_cpu_level name lane_bytes)
  add_library(level_${name} OBJECT src/cpu/stages.c)
  target_include_directories(level_${name} PRIVATE src)
  target_include_directories(level_${name} SYSTEM PRIVATE ${GENERATED})
  target_compile_definitions(level_${name} PRIVATE LANE_BYTES=${lane_bytes} LEVEL_STAGES=STAGES_${name})
  target_compile_options(level_${name} PRIVATE ${ARGN})
  target_link_libraries(level_${name} PRIVATE hashlode_warnings)
  add_dependencies(level_${name} hash_tables)
  target_sources(hashlode_core PRIVATE $<TARGET_OBJECTS:level_${name}>)
endfunction()

add_cpu_level(sse2 16)
add_cpu_level(aes 16 -msse4.1 -maes -DAES_STAGES_ONLY)
add_cpu_level(avx2 32 -mavx2 -maes)
add_cpu_level(vaes 32 -mavx2 -maes -mvaes -DAES_STAGES_ONLY)
add_cpu_level(avx512 64 -mavx512bw -mavx512vl -mavx512vnni -mavx512vbmi -maes -mvaes -mgfni)

if(HASHLODE_CUDA)
  find_program(NVCC nvcc HINTS ENV CUDA_HOME ENV CUDA_PATH PATHS /usr/local/cuda /opt/cuda PATH_SUFFIXES bin)
endif()
if(HASHLODE_CUDA AND NVCC)
  include(cmake/cuda.cmake)
else()
  message(STATUS "Building for the CPU only. For NVIDIA GPUs, install the CUDA toolkit (nvcc) and run make again.")
  target_sources(hashlode_core PRIVATE src/cuda/absent.c)
endif()

if(BUILD_TESTING)
  foreach(name primitives algorithms scanner)
    add_executable(test_${name} tests/library/test_${name}.c tests/library/vectors.c)
    target_compile_definitions(test_${name} PRIVATE LANE_COMPACT DATA_DIRECTORY="${PROJECT_SOURCE_DIR}/tests/data")
    target_link_libraries(test_${name} hashlode_core cmocka)
    add_test(NAME ${name} COMMAND test_${name})
  endforeach()
endif()
