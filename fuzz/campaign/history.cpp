#include "fuzz/campaign/history.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "fuzz/common/messages.hpp"
#include "harness/case/case_json.hpp"
#include "harness/report/json.hpp"
#include "harness/support/files.hpp"

namespace gridlaw::fuzz {
namespace {

/// A fault that showed once in N runs hides for 100 N more with a chance of about 1 in 100.
constexpr std::uint64_t quiet_factor = 100;

bool is_crash(const Json& reported) { return reported.contains("target"); }

std::string target_of(const Json& reported) { return reported.value("target", "games"); }

bool is_flaky(const Json& reported) {
  if (is_crash(reported)) return as_string(reported.at("output")).ends_with(needs_earlier_inputs);
  return reported.at("flaky");
}

/// Whether it has never been seen to fail at will: it is flaky, or there was no time to try.
bool is_unsure(const Json& reported) {
  if (!is_crash(reported)) return reported.at("shrunk") == false && reported.at("known") == false;
  const fs::path file = as_string(reported.at("file"));
  return is_flaky(reported) || file.parent_path().parent_path().filename() == "pending";
}

/// The inverse of the JSON report, for a finding that is unsure and so has no diagnosis.
void restore(const Json& reported, const fs::path& file, const Rulebook& rulebook, Report& report) {
  if (is_crash(reported)) {
    report.crashes.push_back({reported.at("target"), reported.at("summary"), reported.at("input"),
                              printable(file.string()), reported.at("output"),
                              reported.at("replay")});
    return;
  }
  Finding& finding = report.findings.emplace_back();
  finding.law = laws_named(rulebook, {as_string(reported.at("law"))}).front();
  finding.detail = reported.at("detail");
  finding.script = case_from_json(reported.at("case"));
  finding.expected = reply_from_json(reported.at("expected"));
  finding.got = reply_from_json(reported.at("got"));
  finding.output = reported.value("output", "");
  finding.file = file;
  finding.severity = reported.at("severity") == "rule" ? Severity::rule : Severity::robustness;
  finding.sightings = reported.at("sightings");
  finding.flaky = true;
}

/// The file of what this run has found that is the same fault, if there is any.
std::optional<fs::path> met_again(const Json& reported, const Report& report) {
  for (const Finding& finding : report.findings) {
    if (finding.flaky && finding.law->name == reported.value("law", "")) return finding.file;
  }
  for (const Crash& crash : report.crashes) {
    if (crash.summary == reported.value("summary", "")) return crash.file;
  }
  return std::nullopt;
}

}  // namespace

History::History(const Rulebook& rulebook, const Folder& folder, std::string engine)
    : rulebook_(rulebook), folder_(folder), engine_(std::move(engine)) {
  // A folder of the first format has no history but its last report.
  const bool first_format = !fs::exists(folder.history()) && fs::exists(folder.totals());
  const fs::path file = first_format ? folder.report() : folder.history();
  if (!fs::exists(file)) return;
  try {
    const Json stored = parse_json(read_file(file));
    if (first_format) {
      remember(stored, stored.at("engine"));
    } else {
      require_format(stored, 1);
      for (const auto& [name, entry] : stored.at("files").items())
        entries_[name] = {entry.at("engine"), entry.at("unsure"), entry.at("runs_to_go")};
    }
    for (const std::string& name : folder.saved_names()) {
      const Entry& entry = entries_.try_emplace(name, Entry{stored.at("engine")}).first->second;
      // Damage is refused now, and not when the report is due.
      if (Report unused; !entry.unsure.is_null()) restore(entry.unsure, name, rulebook, unused);
    }
  } catch (const std::exception& cause) {
    throw InputError(file.string() + ": " + cause.what() +
                     ". To go on without knowing which findings were flaky, remove it");
  }
}

void History::save() const {
  Json files = Json::object();
  for (const std::string& name : folder_.saved_names()) {
    if (!entries_.contains(name)) continue;
    const auto& [engine, unsure, runs_to_go] = entries_.at(name);
    files[name] = {{"engine", engine}, {"unsure", unsure}, {"runs_to_go", runs_to_go}};
  }
  write_file(folder_.history(),
             format_json({{"format", 1}, {"engine", engine_}, {"files", files}}));
}

void History::remember(const Json& report, const std::string& engine) {
  std::map<std::string, std::uint64_t> runs;
  for (const Json& point : report.at("coverage")) runs[point.at("target")] = point.at("runs");
  for (const char* kind : {"findings", "crashes"}) {
    for (const Json& reported : report.at(kind)) {
      const std::string name = fs::path(reported.value("file", "")).filename();
      Entry& entry = entries_.try_emplace(name, Entry{engine}).first->second;
      if (!is_unsure(reported)) continue;
      const std::uint64_t sightings = std::max(1ULL, reported.value("sightings", 1ULL));
      const std::uint64_t quiet = quiet_factor * (runs[target_of(reported)] + 1) / sightings;
      entry = {engine, reported, std::max(entry.runs_to_go, quiet)};
    }
  }
}

bool History::is_of_this_engine(const fs::path& file) const {
  const auto entry = entries_.find(file.filename());
  std::error_code error;
  return entry == entries_.end() || entry->second.engine == engine_ ||
         fs::equivalent(entry->second.engine, engine_, error);
}

bool History::passed(const std::vector<fs::path>& files, const std::vector<std::string>& laws) {
  bool mended = false;
  for (const fs::path& file : files) {
    const Entry& entry = entries_.try_emplace(file.filename(), Entry{engine_}).first->second;
    if (!is_of_this_engine(file)) {
      ++of_other_engines_[entry.engine];
    } else if (!entry.unsure.is_null()) {
      if (laws.empty() || std::ranges::count(laws, entry.unsure.value("law", "")) > 0) unmet_[file];
    } else if (laws.empty()) {
      mended |= file.parent_path() != folder_.pending();
      retire(file);
    }
  }
  // What there was only no time to shrink is most likely a repeat of what has been mended.
  std::erase_if(unmet_, [&](const auto& unmet) {
    const bool goes = mended && !is_flaky(entries_.at(unmet.first.filename()).unsure);
    if (goes) retire(unmet.first);
    return goes;
  });
  return mended;
}

void History::retire(const fs::path& file) {
  move_into(file, folder_.passing());
  entries_.erase(file.filename());
  ++retired_;
}

void History::complete(Report& report, Totals& totals) {
  remember(to_json(report), engine_);
  const Report found = report;
  for (const auto& [file, last_look] : std::exchange(unmet_, {})) {
    Entry& entry = entries_.at(file.filename());
    const std::uint64_t runs = totals.latest(target_of(entry.unsure)).runs;
    entry.runs_to_go -= std::min(entry.runs_to_go, runs - last_look.value_or(runs));
    if (const auto newer = met_again(entry.unsure, found)) {
      if (!newer->empty() && newer->filename() != file.filename()) discard(file);
    } else if (entry.runs_to_go == 0) {
      retire(file);
      totals.forget_broken_laws();
    } else {
      unmet_[file] = runs;
      restore(entry.unsure, file, rulebook_, report);
      report.notes.push_back(fmt::format(
          "{} has not failed in this run, but it never failed every time. It counts as gone after "
          "{} without it, or when you remove it.",
          printable(file.string()), counted(entry.runs_to_go, "more run")));
    }
  }
  for (const auto& [engine, count] : of_other_engines_) {
    report.notes.push_back(fmt::format("Kept, and not counted here: {} of another engine, {}.",
                                       counted(count, "saved finding"), excerpt(engine)));
  }
  if (retired_ == 0) return;
  report.notes.push_back(fmt::format("Moved to {}, since they no longer fail: {}.",
                                     printable(folder_.passing().string()),
                                     counted(retired_, "saved finding")));
}

}  // namespace gridlaw::fuzz
