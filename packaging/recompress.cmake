# CPack runs this on each finished package. The program and both libraries each hold the GPU kernels, which are
# compressed already. A window of 128 MiB reaches from one copy to the next, and neither CPack nor dpkg-deb can ask for it.

list(FILTER CPACK_PACKAGE_FILES INCLUDE REGEX "\\.deb$")
foreach(package ${CPACK_PACKAGE_FILES})
  cmake_path(REPLACE_FILENAME package data.tar.xz OUTPUT_VARIABLE data)
  execute_process(COMMAND dpkg-deb --fsys-tarfile ${package} COMMAND xz -T1 --lzma2=preset=6,dict=128MiB
                  OUTPUT_FILE ${data} COMMAND_ERROR_IS_FATAL ANY)
  execute_process(COMMAND ar d ${package} data.tar.gz COMMAND_ERROR_IS_FATAL ANY)
  execute_process(COMMAND ar qD ${package} ${data} COMMAND_ERROR_IS_FATAL ANY)
  file(REMOVE ${data})
endforeach()
