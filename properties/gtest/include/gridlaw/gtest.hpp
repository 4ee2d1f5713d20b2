// Every law as a named GoogleTest test of your own engine. gridlaw/plugin.hpp describes adapters.
//
//     GRIDLAW_TEST_LAWS(MyGame, Adapter, .rules = "8x8")
#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <iostream>
#include <source_location>
#include <string>
#include <utility>

#include <gridlaw/laws.hpp>
#include <gridlaw/plugin.hpp>

namespace gridlaw::laws {

class LawTest : public ::testing::Test {
 public:
  LawTest(const gridlaw_plugin* (*entry)(), std::string law, Options options,
          std::source_location where)
      : entry_(entry), law_(std::move(law)), options_(std::move(options)), where_(where) {}

  void TestBody() override {
    const Outcome outcome = check(entry_, law_, options_);
    if (outcome.status == Outcome::Status::not_offered) GTEST_SKIP() << outcome.text;
    if (outcome.status == Outcome::Status::failed) {
      ADD_FAILURE_AT(where_.file_name(), static_cast<int>(where_.line())) << outcome.text;
    } else {
      std::cout << outcome.text;
    }
  }

 private:
  const gridlaw_plugin* (*entry_)();
  std::string law_;
  Options options_;
  std::source_location where_;
};

/// Adds a test to the suite for each law, with '_' for '-' in its name. Returns true, so that it
/// can initialise a constant before main() runs.
inline bool add_tests(const char* suite, const gridlaw_plugin* (*entry)(),
                      const Options& options = {},
                      std::source_location where = std::source_location::current()) {
  for (const std::string& law : names()) {
    // In a filter, GoogleTest reads '-' as "except".
    std::string name = law;
    std::replace(name.begin(), name.end(), '-', '_');
    ::testing::RegisterTest(suite, name.c_str(), nullptr, nullptr, where.file_name(),
                            static_cast<int>(where.line()),
                            [=] { return new LawTest(entry, law, options, where); });
  }
  return true;
}

}  // namespace gridlaw::laws

/// An adapter class as the `entry` of add_tests(). The fields of its Declaration follow.
#define GRIDLAW_ENTRY(Adapter, ...)                                                       \
  []() -> const gridlaw_plugin* {                                                         \
    static const gridlaw_plugin table = ::gridlaw::plugin::table<Adapter>({__VA_ARGS__}); \
    return &table;                                                                        \
  }

#define GRIDLAW_TEST_LAWS(Suite, ...)       \
  static const bool gridlaw_tests_##Suite = \
      ::gridlaw::laws::add_tests(#Suite, GRIDLAW_ENTRY(__VA_ARGS__));
