#include "fuzz/common/crash_report.hpp"

#include <gtest/gtest.h>

namespace gridlaw::fuzz {
namespace {

constexpr std::string_view overflow = R"(the engine's own line
=================================================================
==41==ERROR: AddressSanitizer: heap-buffer-overflow on address 0x5020 at pc 0x55 bp 0x7f sp 0x7e
WRITE of size 9 at 0x5020 thread T0
    #0 0x55 in __asan_memcpy (/opt/fuzz-games+0x11) (BuildId: 12)
    #1 0x56 in std::copy<int*>(int*) /usr/bin/../include/c++/12/bits/stl_algobase.h:431:6
    #2 0x57 in Game::stamp(int, int) /my game/game.cpp:12:3
    #3 0x58 in play /my game/adapter.cpp:40:10
    #4 0x59 in call /src/harness/subject/plugin/engine.cpp:9:1

allocated by thread T0 here:
    #0 0x60 in create /my game/adapter.cpp:8:10
)";

TEST(CrashReport, KeepsTheEnginesFramesAndNoAddress) {
  const CrashReport report = read_crash_report(overflow);
  EXPECT_EQ(report.summary(), "heap-buffer-overflow in Game::stamp(int, int)");
  EXPECT_EQ(report.text, R"(ERROR: AddressSanitizer: heap-buffer-overflow
WRITE of size 9
  #0 in Game::stamp(int, int) /my game/game.cpp:12:3
  #1 in play /my game/adapter.cpp:40:10)");
  EXPECT_EQ(read_crash_report(report.text).text, report.text);
}

TEST(CrashReport, TellsFaultsApartByWhatDoesNotDependOnTheInput) {
  const std::pair<const char*, const char*> summaries[] = {
      {"/a.c:3:9: runtime error: index 8 out of bounds\n    #0 0x1 in fits /a.c:3:9\n",
       "undefined-behaviour in fits"},
      {"==7== ERROR: libFuzzer: timeout after 5 seconds\n    #0 0x1 in fits /a.c:3:9\n", "timeout"},
      {"==7== ERROR: libFuzzer: out-of-memory (malloc(4096))\n", "out-of-memory"},
      {"==7==ERROR: AddressSanitizer: SEGV on unknown address 0x0 (pc 0x1)\n"
       "    #0 0x1 in play (/a.so+0x1)\n",
       "SEGV in play"},
      {"Failed claim: a pointer is floored\n0.5\n==7==ERROR: AddressSanitizer: ABRT on x\n",
       "a pointer is floored"},
      {"#2 INITED cov: 3\nERROR: of the engine's own\n", ""}};
  for (const auto& [output, summary] : summaries)
    EXPECT_EQ(read_crash_report(output).summary(), summary) << output;
}

TEST(CrashReport, TellsFaultsApartWithoutASymboliser) {
  const auto report_of = [](const std::string& frames) {
    return read_crash_report(
        "==7==ERROR: AddressSanitizer: ABRT on unknown address 0x0\n"
        "    #0 0x7f  (/lib/x86_64-linux-gnu/libc.so.6+0x8aeec) (BuildId: 6196)\n"
        "    #1 0x55  (/opt/fuzz-games+0x11) (BuildId: 12)\n" +
        frames);
  };
  const CrashReport plug_in = report_of(
      "    #2 0x7e  (/all in one/a.so+0x1a4) (BuildId: 34)\n    #3 0x56  (/opt/fuzz-games+0x22)\n");
  EXPECT_EQ(plug_in.summary(), "ABRT in a.so+0x1a4");
  EXPECT_EQ(read_crash_report(plug_in.text).summary(), plug_in.summary());
  EXPECT_EQ(report_of("    #2 0x56  (/opt/fuzz-games+0x22)\n").summary(),
            "ABRT in fuzz-games+0x11 from fuzz-games+0x22");
}

}  // namespace
}  // namespace gridlaw::fuzz
