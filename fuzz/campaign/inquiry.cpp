#include "fuzz/campaign/inquiry.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "harness/case/case_file.hpp"

namespace gridlaw::fuzz {

namespace fs = std::filesystem;

Inquiry::Inquiry(const Rulebook& rulebook, const Profile& profile,
                 const SubjectFactory& make_subject, const CampaignOptions& options,
                 const Folder& folder)
    : options_(options),
      folder_(folder),
      findings_(rulebook, profile, laws_for(options.engine, rulebook), make_subject,
                folder.findings()),
      crashes_(folder) {}

bool Inquiry::recall() {
  for (const fs::path& folder : {folder_.findings(), folder_.pending()}) {
    for (const fs::path& file : files_in(folder)) {
      if (is_saved_case_name(file)) recall_case(file);
    }
  }
  for (const Target& target : options_.targets) {
    for (const fs::path& folder : {folder_.crashes(target.name), folder_.pending() / target.name}) {
      for (const fs::path& file : files_in(folder)) recall_input(target, file);
    }
  }
  recall_known();
  tidy();
  return passing_ > 0;
}

void Inquiry::recall_case(const fs::path& file) {
  const Findings::Result result = findings_.try_case(read_case(file), Triage::Origin::saved);
  if (result == Findings::Result::fails) still_failing_.push_back(file);
  if (result != Findings::Result::passes || !options_.engine.laws.empty()) return;
  move_into(file, folder_.passing());
  ++passing_;
}

void Inquiry::recall_input(const Target& target, const fs::path& file) {
  const Lead lead{target, file, std::nullopt, crash_of(target, file)};
  if (lead.crash.kind.empty()) {
    move_into(file, folder_.passing());
    ++passing_;
  } else if (file.parent_path() == folder_.crashes(target.name)) {
    crashes_.add_as_it_is(lead);
  } else {
    follow_crash(lead);
  }
}

void Inquiry::recall_known() {
  const Words& laws = options_.engine.laws;
  for (std::size_t number = 0; const KnownFinding& entry : options_.known) {
    ++number;
    const bool in_force = laws.empty() || std::ranges::count(laws, entry.law) > 0;
    if (findings_.try_known(entry) == Findings::Result::passes && in_force)
      fixed_.push_back(describe(entry, number));
  }
}

void Inquiry::follow(const Lead& lead) {
  try {
    if (!lead.witness) return follow_crash(lead);
    findings_.add(*lead.witness);
    close(lead);
  } catch (const std::exception&) {
    if (!lead.witness) file_away(lead);
    throw;
  }
}

void Inquiry::follow_crash(const Lead& lead) {
  // Only a plug-in shares a fuzzer's process. Any other crash is gridlaw's own.
  const bool of_engine =
      lead.target.engine && lead.target.engine->is_plug_in() && !lead.file.empty();
  const std::optional<Case> script = of_engine ? case_of(lead.target, lead.file) : std::nullopt;
  if (script && findings_.try_case(*script, Triage::Origin::search) == Findings::Result::fails)
    return close(lead);
  // The machine was busy or asleep, or a long game took longer than one step may.
  if (lead.crash.kind == "timeout" && !lead.file.empty() &&
      (script || crash_of(lead.target, lead.file).kind.empty())) {
    ++false_timeouts_;
    return close(lead);
  }
  crashes_.add(lead);
}

void Inquiry::file_away(const Lead& lead) {
  if (lead.witness) {
    findings_.add_unshrunk(*lead.witness);
  } else if (lead.crash.kind != "timeout" && !findings_.has_crash_in(lead.crash.site)) {
    crashes_.add_as_it_is(lead);
  }
}

void Inquiry::close(const Lead& lead) const {
  if (!findings_.troubles().empty() || lead.file.empty()) return;
  discard(lead.file);
}

void Inquiry::tidy() {
  if (!findings_.troubles().empty()) return;
  std::set<fs::path> reported;
  for (const Finding& finding : findings_.all()) {
    reported.insert(finding.file);
    for (const Evidence& variant : finding.variants) reported.insert(variant.file);
  }
  for (const fs::path& file : still_failing_) {
    if (!reported.contains(file)) discard(file);
  }
}

void Inquiry::tell(Report& report) const {
  report.findings = findings_.all();
  report.crashes = crashes_.all();
  report.fixed = fixed_;
  std::ranges::copy(findings_.troubles(), std::back_inserter(report.notes));
  if (passing_ > 0) {
    report.notes.push_back(fmt::format("Moved to {}, since they no longer fail: {}.",
                                       printable(folder_.passing().string()),
                                       counted(passing_, "saved finding")));
  }
  if (false_timeouts_ > 0) {
    report.notes.push_back(
        fmt::format("Not reported, since they were in time when tried again: {}.",
                    counted(false_timeouts_, "slow input")));
  }
}

}  // namespace gridlaw::fuzz
