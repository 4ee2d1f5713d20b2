# gridlaw_add_plugin(NAME SOURCE... [LINK library...])
#
# Builds an engine's C and C++ sources twice:
#
#   NAME.so        with the project's compiler and flags, for `gridlaw check`
#   NAME.fuzz.so   with clang, its sanitizers and libFuzzer's counters, for `gridlaw fuzz`
#
# NAME is an ordinary target, and the second build takes its include folders, definitions and
# language standards. Libraries are linked as they are, so list the engine's rules among the sources.
# Without clang only the first is built. Set GRIDLAW_CLANG to choose one.
function(gridlaw_add_plugin name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "LINK")
  set(sources ${arg_UNPARSED_ARGUMENTS})
  add_library(${name} MODULE ${sources})
  set_target_properties(${name} PROPERTIES PREFIX "")
  target_link_libraries(${name} PRIVATE gridlaw::plugin ${arg_LINK})

  find_program(GRIDLAW_CLANG NAMES clang-19 clang DOC "The clang that builds plug-ins for fuzzing")
  if(NOT GRIDLAW_CLANG)
    message(STATUS "${name}.fuzz.so will not be built, since there is no clang")
    return()
  endif()

  set(instrument -fsanitize=address,undefined,fuzzer-no-link -fno-sanitize-recover=all)
  set(folders "$<TARGET_PROPERTY:${name},INCLUDE_DIRECTORIES>")
  set(definitions "$<TARGET_PROPERTY:${name},COMPILE_DEFINITIONS>")
  set(objects "")
  foreach(source IN LISTS sources)
    if(source MATCHES "\\.c$")
      set(language C)
      set(standard "$<TARGET_PROPERTY:${name},C_STANDARD>")
      set(standard "-std=gnu$<IF:$<BOOL:${standard}>,${standard},17>")
    elseif(source MATCHES "\\.(cc|cpp|cxx)$")
      set(language CXX)
      set(standard "$<TARGET_PROPERTY:${name},CXX_STANDARD>")
      set(standard "-std=gnu++$<IF:$<BOOL:${standard}>,${standard},20>")
    else()
      continue()
    endif()
    cmake_path(ABSOLUTE_PATH source)
    list(LENGTH objects number)
    set(object ${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${name}.fuzz.${number}.o)
    add_custom_command(
      OUTPUT ${object}
      COMMAND ${GRIDLAW_CLANG} ${standard} -O1 -g -fPIC ${instrument}
              "$<$<BOOL:${folders}>:-I$<JOIN:${folders},;-I>>"
              "$<$<BOOL:${definitions}>:-D$<JOIN:${definitions},;-D>>"
              -MD -MF ${object}.d -c ${source} -o ${object}
      DEPENDS ${source}
      DEPFILE ${object}.d
      COMMENT "Building ${language} for fuzzing: ${source}"
      COMMAND_EXPAND_LISTS VERBATIM)
    list(APPEND objects ${object})
  endforeach()

  set(libraries "")
  foreach(library IN LISTS arg_LINK)
    if(TARGET ${library})
      get_target_property(type ${library} TYPE)
      if(NOT type STREQUAL INTERFACE_LIBRARY)
        list(APPEND libraries $<TARGET_LINKER_FILE:${library}>)
      endif()
    elseif(library MATCHES "^[-/]")
      list(APPEND libraries ${library})
    else()
      list(APPEND libraries -l${library})
    endif()
  endforeach()

  # The sanitizers' runtimes are left out: they are in the fuzzer that loads it.
  set(output ${CMAKE_CURRENT_BINARY_DIR}/${name}.fuzz.so)
  add_custom_command(
    OUTPUT ${output}
    COMMAND ${GRIDLAW_CLANG} --driver-mode=g++ -shared ${objects} ${libraries} -o ${output}
    DEPENDS ${objects} ${name}
    COMMENT "Linking ${name}.fuzz.so"
    VERBATIM)
  add_custom_target(${name}-fuzz ALL DEPENDS ${output})
endfunction()
