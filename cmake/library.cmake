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
  src/algo/algorithm.c src/algo/chain.c src/algo/digest.c src/algo/error.c
  src/algo/order.c src/algo/plan.c src/algo/table.c src/algo/target.c
  src/cpu/engine.c src/cpu/levels.c src/cpu/single.c src/cpu/threads.c
  src/device/device.c src/device/scanner.c src/device/selftest.c
  src/library/algorithms.c src/library/hasher.c)
set_source_files_properties(src/library/algorithms.c PROPERTIES COMPILE_DEFINITIONS HASHLODE_VERSION="${PROJECT_VERSION}")
target_include_directories(hashlode_core PUBLIC include src)
target_include_directories(hashlode_core SYSTEM PUBLIC ${GENERATED})
target_link_libraries(hashlode_core PRIVATE hashlode_warnings PUBLIC Threads::Threads ${CMAKE_DL_LIBS} m)
add_dependencies(hashlode_core hash_tables)

# The slowest file has a target of its own, so that it does not wait for the GPU kernels and then run alone.
add_library(scalar_stages OBJECT src/algo/stage.c)
target_include_directories(scalar_stages PRIVATE src)
target_include_directories(scalar_stages SYSTEM PRIVATE ${GENERATED})
target_link_libraries(scalar_stages PRIVATE hashlode_warnings)
add_dependencies(scalar_stages hash_tables)
target_sources(hashlode_core PRIVATE $<TARGET_OBJECTS:scalar_stages>)

# These options are in specs files, since clang-tidy and clangd would refuse them.
if(CMAKE_C_COMPILER_ID STREQUAL "GNU" AND CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  # In long straight code these passes gain nothing, and cost scalar scrypt and AVX2's bmw512 up to a fifth.
  file(CONFIGURE OUTPUT ${GENERATED}/passes.specs CONTENT
       "*cc1:\n+ -fno-tree-pre -fno-code-hoisting -fno-tree-vrp -fno-rerun-cse-after-loop -fno-late-combine-instructions\n")
  # Left to itself, GCC builds each vector constant with three instructions, and spills twice as many vectors as
  # it must. That costs up to a third of the speed.
  file(CONFIGURE OUTPUT ${GENERATED}/levels.specs
       CONTENT "*cc1:\n+ -mtune-ctrl=^inter_unit_moves_to_vec -fira-algorithm=priority\n")
  set(hash_tuning -specs=${GENERATED}/passes.specs -Wno-unused-command-line-argument)
  set(level_tuning ${hash_tuning} -specs=${GENERATED}/levels.specs)
  target_compile_options(scalar_stages PRIVATE ${hash_tuning})
endif()

# Only these files get instruction-set flags; src/cpu/levels.c checks for the same features at run time.
function(add_cpu_level name source lane_bytes)
  add_library(level_${name} OBJECT src/cpu/${source})
  target_include_directories(level_${name} PRIVATE src)
  target_include_directories(level_${name} SYSTEM PRIVATE ${GENERATED})
  target_compile_definitions(level_${name} PRIVATE LANE_BYTES=${lane_bytes} LEVEL_CODE=CODE_${name})
  target_compile_options(level_${name} PRIVATE ${ARGN} ${level_tuning})
  target_link_libraries(level_${name} PRIVATE hashlode_warnings)
  add_dependencies(level_${name} hash_tables)
  target_sources(hashlode_core PRIVATE $<TARGET_OBJECTS:level_${name}>)
endfunction()

if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  add_cpu_level(single single_stages.c 16)
  add_cpu_level(sse2 stages.c 16)
  add_cpu_level(aes stages.c 16 -msse4.1 -maes -DAES_STAGES_ONLY)
  add_cpu_level(avx2 stages.c 32 -mavx2 -maes)
  add_cpu_level(sha sha_stages.c 16 -mavx2 -msha -mprefer-vector-width=128)
  add_cpu_level(vaes stages.c 32 -mavx2 -maes -mvaes -DAES_STAGES_ONLY)
  if(HASHLODE_EMULATE_AVX512)
    add_cpu_level(avx512 stages.c 64 -mavx2 -maes -w -include ${PROJECT_SOURCE_DIR}/tests/library/emulate_avx512.h)
    target_compile_definitions(hashlode_core PRIVATE EMULATE_AVX512)
  else()
    add_cpu_level(avx512 stages.c 64 -mavx512bw -mavx512vl -mavx512vnni -mavx512vbmi -maes -mvaes -mgfni)
  endif()
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64")
  add_cpu_level(single single_stages.c 16)
  add_cpu_level(neon stages.c 16)
  add_cpu_level(aes stages.c 16 -march=armv8-a+crypto -DAES_STAGES_ONLY)
  add_cpu_level(sha sha_stages.c 16 -march=armv8-a+crypto)
endif()

if(HASHLODE_CUDA)
  find_program(NVCC nvcc HINTS ENV CUDA_HOME ENV CUDA_PATH PATHS /usr/local/cuda /opt/cuda PATH_SUFFIXES bin)
endif()
if(HASHLODE_CUDA AND NVCC)
  include(cmake/cuda.cmake)
else()
  message(STATUS "Building for the CPU only. For NVIDIA GPUs, install the CUDA toolkit (nvcc) and run make again.")
  target_sources(hashlode_core PRIVATE src/cuda/absent.c)
endif()

add_executable(bench_algorithms EXCLUDE_FROM_ALL bench/algorithms.c)
target_link_libraries(bench_algorithms hashlode_core hashlode_warnings)

if(BUILD_TESTING)
  foreach(name primitives algorithms known_answers scanner chains threads)
    add_executable(test_${name} tests/library/test_${name}.c tests/library/vectors.c)
    target_compile_definitions(test_${name} PRIVATE LANE_COMPACT DATA_DIRECTORY="${PROJECT_SOURCE_DIR}/tests/data")
    target_link_libraries(test_${name} hashlode_core hashlode_warnings)
    if(NOT name STREQUAL "known_answers")
      target_link_libraries(test_${name} cmocka)
    endif()
    add_test(NAME ${name} COMMAND test_${name})
  endforeach()
  target_link_options(test_scanner PRIVATE LINKER:--wrap=aligned_alloc)

  add_executable(describe_algorithms tools/describe_algorithms.c)
  target_link_libraries(describe_algorithms hashlode_core hashlode_warnings)
  set(page ${PROJECT_SOURCE_DIR}/docs/algorithms.md)
  add_custom_target(algorithms_page COMMAND describe_algorithms > ${page})
  add_test(NAME algorithms_page COMMAND sh -c "'$<TARGET_FILE:describe_algorithms>' | diff '${page}' -")
endif()
