# CPack runs this on each finished package. The program and both libraries each hold the GPU kernels, which are
# compressed already. xz's largest window, 64 MiB, reaches from one copy to the next, and CPack cannot ask for it.

list(FILTER CPACK_PACKAGE_FILES INCLUDE REGEX "\\.deb$")
foreach(package ${CPACK_PACKAGE_FILES})
  execute_process(COMMAND dpkg-deb --raw-extract ${package} ${package}.tree COMMAND_ERROR_IS_FATAL ANY)
  execute_process(COMMAND dpkg-deb --root-owner-group -Zxz -z9 --build ${package}.tree ${package}
                  COMMAND_ERROR_IS_FATAL ANY)
  file(REMOVE_RECURSE ${package}.tree)
endforeach()
