# What Debian's policy asks of a package beyond what is installed. CPack runs this before it packs.
set(usr ${CPACK_TEMPORARY_DIRECTORY}/usr)

string(TIMESTAMP date "%a, %d %b %Y %H:%M:%S +0000" UTC)
file(WRITE ${usr}/share/doc/gridlaw/changelog "\
gridlaw (${CPACK_PACKAGE_VERSION}) unstable; urgency=medium

  * Release ${CPACK_PACKAGE_VERSION}. The source's history lists the changes.

 -- ${CPACK_PACKAGE_CONTACT}  ${date}
")
execute_process(COMMAND gzip -9n share/doc/gridlaw/changelog share/man/man1/gridlaw.1
                WORKING_DIRECTORY ${usr} COMMAND_ERROR_IS_FATAL ANY)

configure_file(${CMAKE_CURRENT_LIST_DIR}/lintian-overrides ${usr}/share/lintian/overrides/gridlaw
               COPYONLY NO_SOURCE_PERMISSIONS)
