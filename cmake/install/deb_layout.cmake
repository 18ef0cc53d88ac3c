# CPack runs this on the files that it is about to pack, to put them as Debian wants them.

set(share ${CPACK_TEMPORARY_DIRECTORY}/akin/usr/share)
execute_process(COMMAND gzip -9n ${share}/man/man1/akin.1 COMMAND_ERROR_IS_FATAL ANY)
file(RENAME ${share}/zsh/site-functions ${share}/zsh/vendor-completions)
execute_process(COMMAND cat LICENSE NOTICE.md english.notice OUTPUT_FILE copyright
  WORKING_DIRECTORY ${share}/doc/akin COMMAND_ERROR_IS_FATAL ANY)

set(mpi ${CPACK_TEMPORARY_DIRECTORY}/mpi)
if(EXISTS ${mpi})
  file(MAKE_DIRECTORY ${mpi}/usr/share/doc)
  file(CREATE_LINK akin ${mpi}/usr/share/doc/akin-mpi SYMBOLIC)
endif()
