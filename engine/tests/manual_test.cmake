# Installs the engine, then builds each program of the manual with the manual's own CMakeLists.txt,
# and compares what it prints with the block that follows it.

set(work ${BUILD}/engine/manual)
file(REMOVE_RECURSE ${work})
file(READ ${MANUAL} unread)

# Takes the next fenced block of this language out of `unread`. Empty if there is none.
function(take_block language result)
  set(${result} "" PARENT_SCOPE)
  if(unread MATCHES "```${language}\n([^`]*)```(.*)")
    set(${result} "${CMAKE_MATCH_1}" PARENT_SCOPE)
    set(unread "${CMAKE_MATCH_2}" PARENT_SCOPE)
  endif()
endfunction()

function(run)
  execute_process(COMMAND ${ARGV} RESULT_VARIABLE status OUTPUT_VARIABLE out ERROR_VARIABLE out)
  if(NOT status EQUAL 0)
    message(FATAL_ERROR "${ARGV} gave ${status}:\n${out}")
  endif()
  set(printed "${out}" PARENT_SCOPE)
endfunction()

take_block(cmake project)
take_block(cpp program)
if(project STREQUAL "" OR program STREQUAL "")
  message(FATAL_ERROR "${MANUAL} needs a cmake block, then a cpp block")
endif()
run(${CMAKE_COMMAND} --install ${BUILD} --component engine --prefix ${work}/prefix)

while(NOT program STREQUAL "")
  take_block(text promised)
  file(WRITE ${work}/main.cpp "${program}")
  # A program without the fast engine must build on the reference alone, with no Highway to be found.
  set(lists "${project}")
  if(NOT program MATCHES "gridlaw/fast")
    string(REPLACE "find_package(" "set(CMAKE_DISABLE_FIND_PACKAGE_hwy ON)\nfind_package(" lists
                   "${lists}")
    string(REPLACE "REQUIRED" "REQUIRED COMPONENTS reference" lists "${lists}")
    string(REPLACE "gridlaw::engine" "gridlaw::reference" lists "${lists}")
  endif()
  file(WRITE ${work}/CMakeLists.txt "${lists}")
  run(${CMAKE_COMMAND} -S ${work} -B ${work}/build -G ${GENERATOR}
      -DCMAKE_PREFIX_PATH=${work}/prefix -DCMAKE_CXX_COMPILER=${COMPILER}
      "-DCMAKE_CXX_FLAGS=${FLAGS} -Wall -Wextra -Werror")
  run(${CMAKE_COMMAND} --build ${work}/build --clean-first)
  run(${work}/build/solver)
  if(NOT printed STREQUAL promised)
    message(FATAL_ERROR "${program}\nprints\n${printed}\nbut the manual says\n${promised}")
  endif()
  take_block(cpp program)
endwhile()
