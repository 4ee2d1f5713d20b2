find_package(fmt REQUIRED)
find_package(muparser REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(pugixml REQUIRED)
find_package(Threads REQUIRED)
find_path(RAPIDJSON_INCLUDE_DIR rapidjson/encodedstream.h REQUIRED)

gridlaw_layer(harness
  HOT case model+judge+subject+subject/process+subject/plugin
  COLD support+report+report/html search+triage+triage/shrink+triage/explain)
target_link_libraries(gridlaw_harness
  PUBLIC gridlaw::engine gridlaw::plugin fmt::fmt nlohmann_json::nlohmann_json pugixml::pugixml
         Threads::Threads
  PRIVATE muparser::muparser ${CMAKE_DL_LIBS})
target_include_directories(gridlaw_harness SYSTEM PRIVATE ${RAPIDJSON_INCLUDE_DIR})
gridlaw_embed(gridlaw_harness schema_files ../corpus/case.schema.json)
gridlaw_embed(gridlaw_harness page_files report/html/page.css report/html/page.js)

gridlaw_tests(harness_tests FILES */*_test.cpp LINK gridlaw_harness)
