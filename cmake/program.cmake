# The program above the library. It links the static library that is installed. Its tests link hashlode_program,
# which is everything but main, on the core with all its names.

find_package(PkgConfig REQUIRED)
pkg_check_modules(LIBRARIES REQUIRED IMPORTED_TARGET libcurl>=7.73 jansson>=2.11 libmicrohttpd>=0.9.71)

file(GLOB program_sources CONFIGURE_DEPENDS src/work/*.c src/miner/*.c src/api/*.c src/cli/*.c)
list(FILTER program_sources EXCLUDE REGEX "/main\\.c$")
add_library(program_objects OBJECT ${program_sources})
target_include_directories(program_objects PUBLIC include src)
target_compile_definitions(program_objects PUBLIC _GNU_SOURCE HASHLODE_VERSION="${PROJECT_VERSION}")
target_link_libraries(program_objects PRIVATE hashlode_warnings PUBLIC PkgConfig::LIBRARIES)

add_executable(hashlode src/cli/main.c)
target_link_libraries(hashlode PRIVATE hashlode_warnings program_objects hashlode_static)
list(TRANSFORM INTERNAL_RENAMINGS PREPEND LINKER:--defsym= OUTPUT_VARIABLE aliases)
target_link_options(hashlode PRIVATE ${aliases})

add_custom_command(TARGET hashlode POST_BUILD
  COMMAND hashlode manual > hashlode.1
  COMMAND hashlode completion > hashlode.bash
  BYPRODUCTS hashlode.1 hashlode.bash)

include(GNUInstallDirs)
install(TARGETS hashlode)
install(FILES ${CMAKE_BINARY_DIR}/hashlode.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${CMAKE_BINARY_DIR}/hashlode.bash RENAME hashlode
        DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
install(FILES packaging/hashlode.service DESTINATION lib/systemd/system)
install(FILES packaging/alerts.yml DESTINATION ${CMAKE_INSTALL_DATADIR}/hashlode)

if(NOT BUILD_TESTING)
  return()
endif()

add_library(hashlode_program STATIC)
target_link_libraries(hashlode_program PUBLIC program_objects hashlode_core)

foreach(name transcripts board hwmon access)
  add_executable(test_${name} tests/program/test_${name}.c)
  target_compile_definitions(test_${name} PRIVATE DATA_DIRECTORY="${PROJECT_SOURCE_DIR}/tests/data")
  target_link_libraries(test_${name} hashlode_warnings hashlode_program cmocka)
  add_test(NAME ${name} COMMAND test_${name})
endforeach()

# One target serves libFuzzer (see bench/fuzz) and, with a seeded driver of its own, the test suite.
foreach(name stratum template config)
  add_executable(fuzz_${name} tests/fuzz/${name}.c)
  target_link_libraries(fuzz_${name} hashlode_warnings hashlode_program)
  if(HASHLODE_SANITIZE MATCHES fuzzer)
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  else()
    target_sources(fuzz_${name} PRIVATE tests/fuzz/driver.c)
    file(GLOB seeds tests/fuzz/seeds/${name}/*)
    add_test(NAME properties_${name} COMMAND fuzz_${name} ${seeds})
  endif()
endforeach()

add_executable(scalar_hash tests/program/scalar_hash.c)
target_link_libraries(scalar_hash hashlode_warnings hashlode_program)
add_executable(hashlode_faulty src/cli/main.c tests/program/fake_gpus.c)
target_link_libraries(hashlode_faulty hashlode_warnings hashlode_program)
target_link_options(hashlode_faulty PRIVATE LINKER:--wrap=devices_find)
add_library(fake_nvml MODULE tests/program/fake_nvml.c)
target_link_libraries(fake_nvml hashlode_warnings)
set_target_properties(fake_nvml PROPERTIES OUTPUT_NAME nvidia-ml SUFFIX .so.1 LIBRARY_OUTPUT_DIRECTORY fake_driver)

file(GLOB suites CONFIGURE_DEPENDS tests/e2e/test_*.py)
foreach(suite ${suites})
  get_filename_component(suite ${suite} NAME_WE)
  string(REPLACE test_ e2e_ name ${suite})
  set(command $<TARGET_FILE:Python3::Interpreter> -B -m unittest -v tests.e2e.${suite})
  if(suite MATCHES real_) # other people's servers get no network but loopback
    list(PREPEND command ${PROJECT_SOURCE_DIR}/tests/e2e/isolated)
  endif()
  add_test(NAME ${name} COMMAND ${command}
           WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(${name} PROPERTIES
    ENVIRONMENT HASHLODE_BUILD=${CMAKE_BINARY_DIR} SKIP_RETURN_CODE 77 SKIP_REGULAR_EXPRESSION "\nOK \\(skipped="
    TIMEOUT 900)
endforeach()
