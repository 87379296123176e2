# Builds the kernels of every stage ahead of time, and embeds them in hashlode_core.

execute_process(COMMAND ${NVCC} --list-gpu-code OUTPUT_VARIABLE supported COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCHALL "[0-9]+" supported "${supported}")

set(architectures ${HASHLODE_CUDA_ARCHITECTURES})
if(architectures STREQUAL "release")
  set(architectures)
  foreach(architecture 61 75 80 86 89 90 100 120)
    if(architecture IN_LIST supported)
      list(APPEND architectures ${architecture})
    endif()
  endforeach()
elseif(architectures STREQUAL "native")
  execute_process(COMMAND nvidia-smi --query-gpu=compute_cap --format=csv,noheader OUTPUT_VARIABLE cards ERROR_QUIET)
  string(REGEX MATCHALL "[0-9]+\\.[0-9]" architectures "${cards}")
  string(REPLACE "." "" architectures "${architectures}")
  if(NOT architectures)
    set(architectures 90)
  endif()
endif()
list(REMOVE_DUPLICATES architectures)
list(SORT architectures COMPARE NATURAL)

# Machine code for each architecture, from the PTX of the oldest with the same instructions: sm_80 brought the
# matrix product that SIMD-512 uses. The last PTX also serves cards yet to come.
set(nvcc_flags -fatbin -Xfatbin=-compress-all)
list(GET architectures 0 source)
foreach(architecture ${architectures})
  if(NOT architecture IN_LIST supported OR architecture LESS 61)
    message(FATAL_ERROR "${NVCC} cannot build hashlode for sm_${architecture}. GTX 10xx and Volta cards need a CUDA 12 "
                        "toolkit; older ones are not supported. For the CPU alone, set -DHASHLODE_CUDA=OFF.")
  endif()
  if(source LESS 80 AND architecture GREATER_EQUAL 80)
    set(source ${architecture})
  endif()
  list(APPEND nvcc_flags -gencode=arch=compute_${source},code=sm_${architecture})
endforeach()
list(APPEND nvcc_flags -gencode=arch=compute_${source},code=compute_${source})

# C++14's headers parse faster, and the order of evaluation in later standards changes BMW-512's schedule.
# nvcc refuses a GCC that is newer than itself, but here GCC only preprocesses for it. CUDA 12 also
# lacks the built-in traits that GCC's headers would use.
set(source_flags -std=c++14 -allow-unsupported-compiler -D_GLIBCXX_DO_NOT_USE_BUILTIN_TRAITS
    -I${PROJECT_SOURCE_DIR}/src -I${GENERATED})
if(HASHLODE_WERROR)
  list(APPEND source_flags -Werror=all-warnings)
endif()

# How many 32 KiB tables fit a block's shared memory. A release has every layout, for cards yet to come.
set(table_layouts)
foreach(architecture ${architectures})
  if(HASHLODE_CUDA_ALL_TABLES OR HASHLODE_CUDA_ARCHITECTURES STREQUAL "release")
    set(table_layouts 4 2 1)
  elseif(architecture MATCHES "^(80|87|90|10.|11.)$")
    list(APPEND table_layouts 4)
  elseif(architecture LESS 70)
    list(APPEND table_layouts 1)
  else()
    list(APPEND table_layouts 2)
  endif()
endforeach()
list(REMOVE_DUPLICATES table_layouts)
list(SORT table_layouts ORDER DESCENDING)

# Every image reads all of these, so a list of its own would only cost it a run of the preprocessor.
file(GLOB kernel_sources CONFIGURE_DEPENDS src/hash/*.h)
list(APPEND kernel_sources src/algo/primitive.h src/algo/stage.h src/cuda/arguments.h src/cuda/kernel.cu
     ${GENERATED}/hash_tables.h)

function(add_kernel_images stage line kind)
  if(kind MATCHES "ARITHMETIC|SCRATCH")
    set(layouts 0)
  elseif(kind MATCHES "LYRA2")
    set(layouts 2 0)
  elseif(kind STREQUAL "MIXED")
    set(layouts 1)
  else()
    set(layouts ${table_layouts})
  endif()
  string(REPLACE ", " "\\," line "${line}")
  foreach(tables ${layouts})
    set(image ${GENERATED}/kernels/${stage}.${tables}.fatbin)
    add_custom_command(
      OUTPUT ${image}
      COMMAND ${NVCC} ${source_flags} ${nvcc_flags} -DSTAGE=${line} -DKIND_IS_${kind}
              -DTABLES=$<IF:$<BOOL:${tables}>,${tables},1> -o ${image} ${PROJECT_SOURCE_DIR}/src/cuda/kernel.cu
      DEPENDS ${kernel_sources}
      COMMENT "Building CUDA kernels ${stage}.${tables}"
      VERBATIM)
    list(APPEND images ${image})
    string(APPEND image_list " X(${stage}, ${tables})")
  endforeach()
  set(images ${images} PARENT_SCOPE)
  set(image_list ${image_list} PARENT_SCOPE)
endfunction()

function(read_list header)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header})
  file(READ ${header} text)
  string(REGEX MATCHALL "    (X\\(|F\\(X, )[a-z0-9_]+, [0-9]+, [a-z0-9_]+, [A-Z][^)]*\\)" lines "${text}")
  set(lines ${lines} PARENT_SCOPE)
endfunction()

file(MAKE_DIRECTORY ${GENERATED}/kernels)

# The slowest comes first, so that it does not run alone at the end.
set(images ${GENERATED}/kernels/links.ptx)
list(GET architectures 0 oldest)
add_custom_command(
  OUTPUT ${images}
  COMMAND ${NVCC} ${source_flags} -ptx -arch=compute_${oldest} -DTABLES=1 -o ${images}
          ${PROJECT_SOURCE_DIR}/src/cuda/links.cu
  DEPENDS ${kernel_sources} src/cuda/links.cu
  COMMENT "Building CUDA links"
  VERBATIM)

read_list(src/algo/stage.h)
foreach(line ${lines})
  string(REGEX MATCH "X\\((([a-z0-9_]+), ([0-9]+), [^,]+, ([A-Z0-9_]+),.*)\\)" _ "${line}")
  add_kernel_images(${CMAKE_MATCH_2}_${CMAKE_MATCH_3} "${CMAKE_MATCH_1}" ${CMAKE_MATCH_4})
endforeach()
read_list(src/algo/primitive.h)
foreach(line ${lines})
  string(REGEX MATCH "X, ([a-z0-9_]+), [0-9]+, ([^,]+, ([A-Z0-9_]+))" _ "${line}")
  foreach(bytes 32 64)
    add_kernel_images(${CMAKE_MATCH_1}_${bytes} "${CMAKE_MATCH_1}, ${bytes}, ${CMAKE_MATCH_2}, 0, as_it_is" ${CMAKE_MATCH_3})
  endforeach()
endforeach()

list(JOIN architectures " sm_" names)
file(CONFIGURE OUTPUT ${GENERATED}/kernel_images.h CONTENT [[
#define KERNEL_DIRECTORY "@GENERATED@/kernels/"
#define KERNEL_ARCHITECTURES "sm_@names@ and PTX"
#define KERNEL_IMAGES(X) @image_list@
]] @ONLY)

file(REAL_PATH ${NVCC} toolkit)
cmake_path(GET toolkit PARENT_PATH toolkit)
find_path(CUDA_INCLUDE cuda.h HINTS ${toolkit}/../include ${toolkit}/../targets/x86_64-linux/include REQUIRED)
target_include_directories(hashlode_core SYSTEM PRIVATE ${CUDA_INCLUDE})
target_sources(hashlode_core PRIVATE
  src/cuda/devices.c src/cuda/driver.c src/cuda/engine.c src/cuda/images.c src/cuda/joined.c src/cuda/kernels.c
  src/cuda/memory_hard.c src/cuda/pipeline.c src/cuda/slot.c src/cuda/tuning.c)
set_source_files_properties(src/cuda/images.c PROPERTIES OBJECT_DEPENDS "${images}")

# As a target of their own, the images fill the cores that the CPU levels leave idle.
add_custom_target(kernel_images DEPENDS ${images})
add_dependencies(kernel_images hash_tables)
add_dependencies(hashlode_core kernel_images)

if(BUILD_TESTING)
  add_executable(test_joined tests/library/test_joined.c)
  target_compile_definitions(test_joined PRIVATE ASSEMBLER="${toolkit}/ptxas" ARCHITECTURE="sm_${oldest}")
  target_link_libraries(test_joined hashlode_core hashlode_warnings cmocka)
  add_test(NAME joined COMMAND test_joined)
endif()
