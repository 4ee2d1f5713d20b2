#include "harness/report/reach.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "harness/support/text.hpp"

namespace gridlaw {
namespace {

constexpr std::size_t most_named = 6;

struct Gap {
  Verb function;
  std::string_view matter;
};

/// First what most faults of public games need.
constexpr Gap gaps[] = {
    {Verb::play, "moves and clears"}, {Verb::new_game, "dealing and restarts"},
    {Verb::over, "game over"},        {Verb::load, "arranged boards"},
    {Verb::reopen, "saves"},          {Verb::hint, "hints"},
    {Verb::hover, "previews"},        {Verb::undo, "undo"},
};

std::string first_few(std::vector<std::string> names) {
  const std::size_t more = names.size() - std::min(names.size(), most_named);
  names.resize(names.size() - more);
  return join(names, ", ") + (more > 0 ? fmt::format(" and {} more", more) : "");
}

std::string checked_text(const Report& report) {
  using Status = Report::LawResult::Status;
  const auto count = [&](Status status) {
    return std::ranges::count(report.laws, status, &Report::LawResult::status);
  };
  std::string text =
      fmt::format("Checked {} in {}: {} held", counted(report.steps, "step"),
                  counted(report.cases, "case"), counted(count(Status::passed), "law"));
  if (count(Status::failed) > 0) text += fmt::format(", {} broke", count(Status::failed));
  if (std::cmp_greater(count(Status::failed), report.findings.size()))
    text += " (one fault can break several)";
  text += ".";
  if (report.skipped > 0)
    text += fmt::format(" The engine answered `skip` in {}.", counted(report.skipped, "case"));
  return text;
}

std::string unchecked_text(const Report& report) {
  const Profile& profile = report.profile;
  std::vector<std::string> matters;
  std::string_view best;
  for (const auto& [function, matter] : gaps) {
    if (profile.offers(function) || (function == Verb::load && profile.offers(Verb::arrange)))
      continue;
    matters.emplace_back(matter);
    if (best.empty()) best = to_text(function);
  }
  if (profile.scoring && !*profile.scoring) matters.emplace_back("the points of a move");
  std::vector<std::string> missed;
  for (const auto& [situation, reached] : report.situations) {
    if (reached == 0) missed.emplace_back(situation->name);
  }
  std::vector<std::string> sentences;
  if (!matters.empty()) sentences.push_back("Not checked: " + join(matters, ", ") + ".");
  // A page has no adapter to add to.
  if (!best.empty() && !profile.offers_aside("careful"))
    sentences.push_back(fmt::format("The function that would add most is `{}`.", best));
  if (!missed.empty() && report.findings.empty())
    sentences.push_back("Never reached: " + first_few(missed) + ".");
  return join(sentences, " ");
}

std::string idle_text(const Report& report) {
  std::vector<LineRange> longest = report.idle_lines;
  std::ranges::stable_sort(longest, {},
                           [](const LineRange& lines) { return lines.first - lines.last; });
  std::vector<std::string> places(longest.size());
  std::ranges::transform(longest, places.begin(), &LineRange::text);
  return places.empty() ? ""
                        : "Code that the run's first cases did not reach: " + first_few(places);
}

}  // namespace

std::vector<std::string> reach_of(const Report& report) {
  if (report.cases == 0) return {};
  std::vector<std::string> all{checked_text(report), idle_text(report)};
  if (report.command != "replay") all.insert(all.begin() + 1, unchecked_text(report));
  std::erase(all, "");
  return all;
}

}  // namespace gridlaw
