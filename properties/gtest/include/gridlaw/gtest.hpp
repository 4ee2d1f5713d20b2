// Every law as a named GoogleTest test of your own engine. gridlaw/plugin.hpp describes adapters.
//
//     GRIDLAW_TEST_LAWS(MyGame, Adapter, .rules = "8x8")
#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <iostream>
#include <memory>
#include <source_location>
#include <string>
#include <utility>

#include <gridlaw/laws.hpp>
#include <gridlaw/plugin.hpp>

namespace gridlaw::laws {

class LawTest : public ::testing::Test {
 public:
  LawTest(std::shared_ptr<Checker> checker, std::string law, std::source_location where)
      : checker_(std::move(checker)), law_(std::move(law)), where_(where) {}

  void TestBody() override {
    const Outcome outcome = checker_->check(law_);
    if (outcome.status == Outcome::Status::not_offered) GTEST_SKIP() << outcome.text;
    if (outcome.status == Outcome::Status::failed) {
      ADD_FAILURE_AT(where_.file_name(), static_cast<int>(where_.line())) << outcome.text;
    } else {
      std::cout << outcome.text;
    }
  }

 private:
  std::shared_ptr<Checker> checker_;
  std::string law_;
  std::source_location where_;
};

/// An EXPECT_* in an adapter fails in the engine's process, where no one would hear of it.
inline std::string newest_failure() {
  static int seen = 0;
  const ::testing::TestResult& result =
      *::testing::UnitTest::GetInstance()->current_test_info()->result();
  for (int next = std::exchange(seen, result.total_part_count()); next < seen; ++next) {
    const ::testing::TestPartResult& part = result.GetTestPartResult(next);
    if (part.failed()) return ::testing::PrintToString(part);
  }
  return {};
}

/// Adds a test to the suite for each law, with '_' for '-' in its name. Returns true, so that it
/// can initialise a constant before main() runs.
inline bool add_tests(const char* suite, Entry entry, Options options = {},
                      std::source_location where = std::source_location::current()) {
  if (options.failed_assertion == nullptr) options.failed_assertion = newest_failure;
  const auto checker = std::make_shared<Checker>(entry, options);
  for (const std::string& law : names()) {
    // In a filter, GoogleTest reads '-' as "except".
    std::string name = law;
    std::replace(name.begin(), name.end(), '-', '_');
    ::testing::RegisterTest(suite, name.c_str(), nullptr, nullptr, where.file_name(),
                            static_cast<int>(where.line()),
                            [=] { return new LawTest(checker, law, where); });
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

#define GRIDLAW_TEST_LAWS(Suite, ...)                                                 \
  /* NOLINTNEXTLINE(bugprone-throwing-static-initialization): as TEST() registers. */ \
  static const bool gridlaw_tests_##Suite =                                           \
      ::gridlaw::laws::add_tests(#Suite, GRIDLAW_ENTRY(__VA_ARGS__));
