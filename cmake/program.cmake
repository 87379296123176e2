# The program above the library. Its tests link hashlode_program, which is everything but main.

find_package(PkgConfig REQUIRED)
pkg_check_modules(LIBRARIES REQUIRED IMPORTED_TARGET libcurl>=7.73 jansson>=2.11 libmicrohttpd>=0.9.71)

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS src/api/dashboard.html)
file(READ src/api/dashboard.html dashboard HEX)
string(REGEX REPLACE ".." "0x\\0," dashboard ${dashboard})
file(CONFIGURE OUTPUT ${GENERATED}/dashboard.inc CONTENT "${dashboard}\n")

file(GLOB program_sources CONFIGURE_DEPENDS src/work/*.c src/miner/*.c src/api/*.c src/cli/*.c)
list(FILTER program_sources EXCLUDE REGEX "/main\\.c$")
add_library(hashlode_program STATIC ${program_sources})
target_compile_definitions(hashlode_program PUBLIC _GNU_SOURCE HASHLODE_VERSION="${PROJECT_VERSION}")
target_link_libraries(hashlode_program PRIVATE hashlode_warnings PUBLIC hashlode_core PkgConfig::LIBRARIES)

add_executable(hashlode src/cli/main.c)
target_link_libraries(hashlode PRIVATE hashlode_warnings hashlode_program)
