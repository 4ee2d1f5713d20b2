# How the layers are compiled in a build of the fuzzers. Each pattern matches "TARGET/FILE".

# No fuzzer searches, shrinks or reports, and these are much of the harness's build.
set(fuzz_unused "^gridlaw_harness/(search|triage|report)/")
set(fuzz_used_after_all "/(known|finding|scene)\\.cpp$")
# Tracing comparisons pays in parsers. Elsewhere it is slow, and crowds out a plug-in's.
set(fuzz_traced "^gridlaw_position/|/case/(protocol|hello|formula)\\.cpp$")
# Edges of the code that only draws and judges would fill the corpus, and libFuzzer would spend half
# of its time on them. The situations and the laws have counters of their own.
set(fuzz_uncounted "/support/choices\\.cpp$|/(generators|laws|model|judge)/")

# libFuzzer reads every counter after each input, so those of unused functions must not be linked.
if(GRIDLAW_FUZZING_ENGINE)
  add_compile_options(-ffunction-sections -fdata-sections)
  add_link_options(LINKER:--gc-sections,-z,start-stop-gc)
endif()

# Frames on the heap would cost such code a third of its rate.
set(fuzz_uncounted_options -fno-sanitize=fuzzer-no-link -fsanitize-address-use-after-return=never)
if(CMAKE_CXX_FLAGS MATCHES "no-sanitize-coverage=trace-cmp")
  set(fuzz_traced_options -fsanitize-coverage=trace-cmp)
endif()

# As gridlaw_unit(), but with a unit of its own for each kind of instrumentation.
function(gridlaw_fuzz_units target name)
  foreach(file IN LISTS ARGN)
    if(${target}/${file} MATCHES ${fuzz_traced})
      list(APPEND traced ${file})
    elseif(${target}/${file} MATCHES ${fuzz_uncounted})
      list(APPEND uncounted ${file})
    elseif(NOT ${target}/${file} MATCHES ${fuzz_unused} OR ${file} MATCHES ${fuzz_used_after_all})
      list(APPEND plain ${file})
    endif()
  endforeach()
  foreach(kind plain traced uncounted)
    gridlaw_unit(${target} ${name}_${kind} ${${kind}})
    set_property(SOURCE ${unit} PROPERTY COMPILE_OPTIONS ${fuzz_${kind}_options})
  endforeach()
  set_property(SOURCE ${unit} PROPERTY SKIP_PRECOMPILE_HEADERS ON)  # The uncounted.
endfunction()
