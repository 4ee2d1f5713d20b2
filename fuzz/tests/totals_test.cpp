#include "fuzz/campaign/totals.hpp"

#include <gtest/gtest.h>

#include <algorithm>

#include "harness/support/files.hpp"
#include "harness/support/json.hpp"
#include "properties/rulebook.hpp"

namespace gridlaw::fuzz {
namespace {

std::filesystem::path released(std::string_view name) {
  return std::filesystem::path(GRIDLAW_SOURCE_DIR "/corpus/releases/a0af076/campaigns/mutant") /
         name;
}

/// Each count must be the one that the release itself reported under that name.
void expect_released_counts(const Tally& tally, const Rulebook& book) {
  const Json report = parse_json(read_file(released("report.json")));
  EXPECT_EQ(tally.cases, report["cases"]);
  EXPECT_EQ(tally.steps, report["steps"]);
  for (const Json& law : report["laws"]) {
    const auto at = std::ranges::find(book.laws, as_string(law["law"]), &Law::name);
    EXPECT_EQ(tally.checked.at(at - book.laws.begin()), law["checked"]) << law;
    EXPECT_EQ(tally.broken.at(at - book.laws.begin()), law["broken"]) << law;
  }
  for (std::size_t i = 0; i < book.situations.size(); ++i) {
    const std::string name(book.situations[i].name);
    EXPECT_EQ(tally.reached[i], report["situations"].value(name, 0U)) << name;
  }
}

TEST(Totals, CountsFollowTheirNamesFromTheFirstFormatIntoAnotherRulebook) {
  std::vector laws(rulebook().laws.rbegin(), rulebook().laws.rend());
  std::vector situations(rulebook().situations.rbegin(), rulebook().situations.rend());
  laws.insert(laws.begin() + 3, {.name = "a-new-law"});
  situations.insert(situations.begin(), {.name = "a-new-situation"});
  const Rulebook other{.laws = laws, .situations = situations};
  const std::string subject = parse_json(read_file(released("campaign.json")))["subject"];

  Totals migrated(other, subject);
  migrated.load(released("campaign.json"));
  expect_released_counts(migrated.tally(), other);

  const std::filesystem::path saved = testing::TempDir() + "gridlaw-campaign.json";
  migrated.save(saved);
  Totals resumed(rulebook(), subject);
  resumed.load(saved);
  std::filesystem::remove(saved);
  expect_released_counts(resumed.tally(), rulebook());
}

}  // namespace
}  // namespace gridlaw::fuzz
