# libhashlode, static and shared: the core as one object, in which only names with its prefix stay global.

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

# All that the miner may use beneath the public header; docs/architecture.md says why. The static library has
# these as hashlode_internal_NAME, and the shared one hides them.
set(INTERNAL_NAMES
  devices_find devices_built_in hasher_open_on cpu_set_affinity cpu_set_priority cpu_usable_count
  scanner_open scanner_close scanner_run scanner_batch_size scanner_selftest scanner_time_stages
  target_from_difficulty target_difficulty target_from_bits target_work
  benchmark_header digest_sha256d failure)
list(TRANSFORM INTERNAL_NAMES REPLACE ".+" "\\0=hashlode_internal_\\0" OUTPUT_VARIABLE INTERNAL_RENAMINGS)
list(TRANSFORM INTERNAL_RENAMINGS PREPEND --redefine-sym= OUTPUT_VARIABLE redefinitions)
file(CONFIGURE OUTPUT ${GENERATED}/shared.map CONTENT "{ local: hashlode_internal_*; };\n")

set(public_object ${CMAKE_BINARY_DIR}/libhashlode.o)
add_custom_command(
  OUTPUT ${public_object}
  COMMAND ${CMAKE_LINKER} -r -o ${public_object} --whole-archive $<TARGET_FILE:hashlode_core>
  COMMAND ${CMAKE_OBJCOPY} ${redefinitions} ${public_object} # apart, as LLVM's would keep by the old names
  COMMAND ${CMAKE_OBJCOPY} --wildcard --keep-global-symbol=hashlode_* ${public_object}
  DEPENDS hashlode_core
  VERBATIM)
add_custom_target(public_object DEPENDS ${public_object})

foreach(kind static shared)
  string(TOUPPER ${kind} type)
  add_library(hashlode_${kind} ${type} ${public_object})
  add_dependencies(hashlode_${kind} public_object)
  set_target_properties(hashlode_${kind} PROPERTIES OUTPUT_NAME hashlode EXPORT_NAME ${kind} LINKER_LANGUAGE C)
  target_include_directories(hashlode_${kind} INTERFACE
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  target_link_libraries(hashlode_${kind} PRIVATE pthread ${CMAKE_DL_LIBS} m)
endforeach()
set_target_properties(hashlode_shared PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 0)
target_link_options(hashlode_shared PRIVATE LINKER:--version-script=${GENERATED}/shared.map)

# The .pc file finds the prefix from its own place, so the tarball works wherever it is unpacked.
file(RELATIVE_PATH to_prefix /${CMAKE_INSTALL_LIBDIR}/pkgconfig /)
configure_file(packaging/hashlode.pc.in hashlode.pc @ONLY)
write_basic_package_version_file(hashlodeConfigVersion.cmake COMPATIBILITY SameMajorVersion)

set(package_directory ${CMAKE_INSTALL_LIBDIR}/cmake/hashlode)
install(TARGETS hashlode_static hashlode_shared EXPORT hashlode)
install(EXPORT hashlode NAMESPACE hashlode:: FILE hashlodeConfig.cmake DESTINATION ${package_directory})
install(FILES ${CMAKE_BINARY_DIR}/hashlodeConfigVersion.cmake DESTINATION ${package_directory})
install(FILES ${CMAKE_BINARY_DIR}/hashlode.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
install(FILES include/hashlode.h TYPE INCLUDE)

add_executable(bench_library EXCLUDE_FROM_ALL bench/library.c bench/midstate.c)
target_link_libraries(bench_library hashlode_shared hashlode_core hashlode_warnings)
set_source_files_properties(bench/midstate.c PROPERTIES COMPILE_OPTIONS "-march=native;${level_tuning}")

if(BUILD_TESTING)
  add_executable(test_public tests/library/test_public.c tests/library/vectors.c)
  target_compile_definitions(test_public PRIVATE DATA_DIRECTORY="${PROJECT_SOURCE_DIR}/tests/data")
  target_include_directories(test_public PRIVATE src)
  target_link_libraries(test_public hashlode_shared cmocka pthread)
  add_test(NAME public COMMAND test_public)

  add_executable(check_share examples/check_share.c)
  target_link_libraries(check_share hashlode_static hashlode_warnings)
endif()
