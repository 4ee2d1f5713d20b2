#include "doctor/doctor.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "doctor/examinations.hpp"
#include "harness/subject/process/process_subject.hpp"
#include "harness/support/interrupt.hpp"

namespace gridlaw::doctor {
namespace {

constexpr auto check_names = std::to_array<std::string_view>(
    {"handshake", "flush", "board", "axes", "anchor", "rules", "verbs", "tray", "deals"});

/// A hang that the quick examination meets is left for the search to find and time.
constexpr Duration quick_patience(1000);

std::vector<Rules> rule_sets(const Profile& profile, Depth depth) {
  std::vector<Rules> all = profile.rules;
  if (profile.any_rules()) {
    all = standard_rules();
    all.emplace_back(6, 9);
  }
  if (depth == Depth::quick) all.resize(1);
  return all;
}

std::string greeting(const Profile& profile) {
  std::vector<std::string> offered;
  for (const std::string_view name : verb_names) {
    if (profile.offers(*find_verb(name))) offered.emplace_back(name);
  }
  std::string text = fmt::format("{} plays {}, and offers {}.", profile.name, rules_text(profile),
                                 join(offered, ", "));
  for (const std::string& note : profile.notes) text += "\n" + note;
  return text;
}

std::string obstacle_text(const Checkup& checkup, const Result& obstacle) {
  if (checkup.broke_off) return obstacle.seen + (obstacle.mend.empty() ? "" : " ") + obstacle.mend;
  std::string text = "the adapter needs mending before the engine can be judged.";
  for (const Result& result : checkup.results) {
    if (result.status == Status::problem) text += "\n" + result.seen + "\n" + result.mend;
  }
  return text;
}

class Examination {
 public:
  explicit Examination(Depth depth) : depth_(depth) {
    // These are listed even if they are not made.
    for (int i = 0; i <= static_cast<int>(Check::verbs); ++i)
      checkup_.results.push_back({static_cast<Check>(i)});
  }

  Checkup run(const SubjectFactory& make_subject, const std::vector<std::string>& rules) {
    try {
      const std::unique_ptr<Subject> subject = make_subject();
      checkup_.profile = subject->profile();
      note({Check::handshake, Status::ok, greeting(subject->profile())});
      stage_ = Check::rules;
      const Offer offer(narrowed(subject->profile(), rules));
      for (const Rules& each : rule_sets(offer.profile(), depth_)) {
        if (checkup_.obstacle() == nullptr) examine_under(each, *subject, offer);
      }
    } catch (const UnflushedReply& error) {
      if (!checkup_.profile) note({Check::handshake, Status::ok, "It answers the greeting."});
      break_off({Check::flush, Status::problem, error.seen(), std::string(error.mend)}, error);
    } catch (const EngineError& error) {
      break_off({stage_, Status::problem, error.what()}, error);
    }
    return checkup_;
  }

 private:
  void examine_under(const Rules& rules, Subject& subject, const Offer& offer) {
    Questioner questioner{subject, offer, rules};
    stage_ = Check::board;
    const Result loading =
        offer.profile().offers(Verb::load) ? examine_loading(questioner) : Result{Check::board};
    bool understood = note(loading);
    stage_ = Check::verbs;
    if (depth_ == Depth::quick) subject.limit_wait(quick_patience);
    if (loading.status == Status::ok) {
      note(examine_complete_line(questioner));
      understood =
          note(examine_need_of_tray(questioner)) && note_all(examine_convention(questioner));
      if (understood && depth_ == Depth::thorough)
        note_all({examine_rule_set(questioner), examine_verbs(questioner)});
    }
    subject.limit_wait(Duration(0));
    if (understood && questioner.lives > 0 && offer.profile().offers(Verb::new_game))
      note_all(examine_dealing(questioner, depth_));
    if (questioner.answered) note({Check::flush, Status::ok, "Each reply comes at once."});
    if (checkup_.output.empty())
      checkup_.output = questioner.last_words.empty() ? subject.output() : questioner.last_words;
  }

  /// Keeps the result if it is the worst of its check. False for a problem.
  bool note(Result result) {
    if (result.status == Status::untested) return true;
    Result& kept = result_of(result.check);
    // An adapter that works under one rule set has done its part for the others.
    if (result.check == Check::board && kept.status != Status::untested) result.fatal = false;
    if (result.status > kept.status) kept = result;
    return result.status != Status::problem;
  }

  bool note_all(const std::vector<Result>& results) {
    bool sound = true;
    for (const Result& result : results) sound &= note(result);
    return sound;
  }

  void break_off(Result result, const EngineError& error) {
    // Later on, a search may have findings to report before it meets the same error.
    result.fatal = stage_ != Check::verbs;
    result_of(result.check) = result;
    checkup_.output = error.output();
    checkup_.broke_off = true;
  }

  Result& result_of(Check check) {
    const auto found = std::ranges::find(checkup_.results, check, &Result::check);
    return found != checkup_.results.end() ? *found : checkup_.results.emplace_back(Result{check});
  }

  Depth depth_;
  Check stage_ = Check::handshake;  ///< What an EngineError now is put down to.
  Checkup checkup_;
};

}  // namespace

std::string_view to_text(Check check) { return check_names[static_cast<std::size_t>(check)]; }

std::string_view to_text(Status status) {
  constexpr std::array<std::string_view, 4> names{"untested", "ok", "doubt", "problem"};
  return names[static_cast<std::size_t>(status)];
}

const Result* Checkup::obstacle() const {
  const auto found = std::ranges::find(results, true, &Result::fatal);
  return found == results.end() ? nullptr : &*found;
}

std::size_t Checkup::count(Status status) const {
  return std::ranges::count(results, status, &Result::status);
}

ExitCode Checkup::exit_code() const {
  if (broke_off) return ExitCode::not_checked;
  return count(Status::problem) > 0 ? ExitCode::findings : ExitCode::passed;
}

Checkup examine(const SubjectFactory& make_subject, const std::vector<std::string>& rules,
                Depth depth) {
  return Examination(depth).run(make_subject, rules);
}

Report examine_then(const SubjectFactory& make_subject, const std::vector<std::string>& rules,
                    const Run& run, std::optional<Duration> time) {
  Checkup checkup;
  Report stopped{.command = "check"};
  stopped.record([&] {
    try {
      const TimeLimit limit(time ? std::optional(Clock::now() + *time) : std::nullopt);
      checkup = examine(make_subject, rules, Depth::quick);
    } catch (const OutOfTime&) {
      return;  // A slow engine's time is better spent on the run.
    }
    stopped.profile = checkup.profile.value_or(Profile());
    if (const Result* obstacle = checkup.obstacle())
      throw EngineError(obstacle_text(checkup, *obstacle), checkup.output);
  });
  if (stopped.partial || !stopped.error.empty()) return stopped;

  Report report = run(checkup.profile);
  for (const Result& result : checkup.results) {
    if (result.status != Status::problem || checkup.broke_off || report.findings.empty()) continue;
    report.notes.push_back(
        fmt::format("If this is not the game's own fault, mend the adapter. {} {}",
                    split(result.seen, '\n').front(), result.mend));
  }
  return report;
}

}  // namespace gridlaw::doctor
