gridlaw_layer(properties HOT .+laws+generators mutants)
target_link_libraries(gridlaw_properties PUBLIC gridlaw_harness)

file(GLOB cases CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/corpus/cases/*.json)
gridlaw_embed(gridlaw_properties corpus_files ${cases})

gridlaw_tests(properties_tests FILES laws_test.cpp generators_test.cpp mutants_test.cpp
              LINK gridlaw_properties rapidcheck)

# The rules as RapidCheck properties, on the engine alone. The tests fix their seed; run by hand or
# at night, the program draws a fresh one.
if(BUILD_TESTING)
  add_executable(rule_properties)
  gridlaw_configure(rule_properties)
  gridlaw_unit(rule_properties all placing_test.cpp clearing_test.cpp previewing_test.cpp
               support/engines.cpp support/examples.cpp)
  target_compile_options(rule_properties PRIVATE -O0)
  target_link_libraries(rule_properties
                        PRIVATE gridlaw::reference gridlaw::fast rapidcheck GTest::gtest_main)
  add_test(NAME Rules.Hold COMMAND rule_properties)
  add_test(NAME Rules.FailOnMutants COMMAND python3 -B
           ${CMAKE_CURRENT_SOURCE_DIR}/support/can_fail_test.py $<TARGET_FILE:rule_properties>)
  set_tests_properties(Rules.Hold Rules.FailOnMutants
                       PROPERTIES ENVIRONMENT "RC_PARAMS=seed=1 max_success=1000")
endif()
