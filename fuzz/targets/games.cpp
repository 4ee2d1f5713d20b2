// Whole games against all the laws, on the reference or on the engine that the environment names.
// With `--describe FILE` it prints the case that an input stands for.
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <deque>
#include <map>
#include <tuple>
#include <utility>

#include "fuzz/common/markers.hpp"
#include "fuzz/common/messages.hpp"
#include "fuzz/driver/guidance.hpp"
#include "fuzz/driver/host.hpp"
#include "fuzz/driver/leads.hpp"
#include "fuzz/driver/mutator.hpp"
#include "fuzz/driver/target.hpp"
#include "fuzz/targets/draw.hpp"
#include "harness/case/case_file.hpp"
#include "harness/model/game_model.hpp"
#include "harness/subject/plugin/subject.hpp"
#include "harness/subject/recording.hpp"
#include "harness/support/files.hpp"
#include "properties/built_in.hpp"
#include "properties/generators/generate.hpp"
#include "properties/rulebook.hpp"

namespace gridlaw::fuzz {
namespace {

/// A fault may need what an earlier case left behind, so a witness brings those that fit its line.
constexpr std::size_t cases_remembered = 256;
constexpr std::size_t earlier_steps_told = 20'000;
constexpr int witnesses_at_once = 4;
constexpr Duration between_witnesses(2000);
constexpr Duration patience_after_a_hang(250);
/// Each costs a restart, so after these the engine is sent only what a player can do.
constexpr int most_deaths_of_odd_input = 8;
/// A pipe carries many cases for little more than the price of one, and those of `check` take turns
/// where a fuzzer's repeat each other. So this input stands for the next few of them.
constexpr std::string_view next_batch = "gridlaw-batch";
constexpr int inputs_for_each_batch = 8;
constexpr int cases_in_a_batch = 32;
constexpr int cases_to_hear_from_probes = 8;

/// An engine that cannot be checked is no crash of the target.
[[noreturn]] void give_up(const std::string& cause, const std::string& output = {}) {
  tell(marker::gave_up, cause + "\n" + output);
  std::_Exit(static_cast<int>(ExitCode::not_checked));
}

void tell_unguided(const std::string& cause) { tell(marker::unguided, Json(cause).dump()); }

/// A plug-in shares this process, for its coverage, unless its crash is to be survived.
std::unique_ptr<Subject> subject_for(const EngineSetup& setup, bool survive) {
  ProcessOptions options = setup.probes.empty() ? setup.process : with_probes(setup);
  options.eager = true;
  for (const std::string& name : setup.rules) options.wanted_rules.push_back(parse_rules(name));
  if (setup.is_process()) return process_subject(options);
  if (setup.is_plug_in()) {
    if (!options.directory.empty() && chdir(options.directory.c_str()) != 0)
      throw InputError("cannot enter " + excerpt(options.directory));
    const PlugInEntry entry = open_plug_in(setup.plug_in);
    if (survive) return plug_in_subject(entry, {{}, options.timeout, options.wanted_rules});
    return local_subject([=] { return plug_in_engine(entry, options.wanted_rules); });
  }
  const EngineFactory built_in = find_built_in(setup.built_in);
  if (!built_in) throw InputError(excerpt(setup.built_in) + " is not a built-in engine");
  return local_subject(built_in);
}

/// The same, but without its probes if it starts only so.
std::unique_ptr<Subject> first_subject_for(EngineSetup& setup, bool survive) try {
  return subject_for(setup, survive);
} catch (const EngineError& error) {
  const std::string probes = std::exchange(setup.probes, {});
  if (probes.empty()) throw;
  std::unique_ptr<Subject> subject = subject_for(setup, survive);
  tell_unguided("it did not run with probes. If acorn is missing: npm ci --prefix " +
                printable(shell_quote(probes)) + "\n" + error.output());
  return subject;
}

/// The generators build a board backwards from a move, so one byte changes many cells. Here each
/// cell is one bit of the input, and libFuzzer can copy in whatever the engine compares it with.
Case literal_case(const Offer& offer, const std::vector<Rules>& rule_sets, Choices& choices) {
  const Rules rules = choices.pick(rule_sets);
  const Formula scoring = offer.profile().scoring.value_or(Scoring::none);
  Case script{{load_step({rules, draw_board(rules, choices, 4), scoring})}};
  GameModel model(offer);
  model.apply(script.steps.front());
  const RawShape piece = choices.pick(model.catalogue().pieces());
  const Cell at{choices.below(rules.rows()), choices.below(rules.cols())};

  static const std::vector<std::vector<Verb>> openings{{Verb::play},
                                                       {Verb::can},
                                                       {Verb::place, Verb::clear},
                                                       {Verb::hover, Verb::drop},
                                                       {Verb::moves},
                                                       {Verb::perft},
                                                       {Verb::tray, Verb::over, Verb::solve},
                                                       {Verb::play, Verb::undo}};
  const std::size_t first = choices.below(openings.size());
  for (std::size_t tried = 0; tried < openings.size() && script.steps.size() == 1; ++tried) {
    for (const Verb verb : openings[(first + tried) % openings.size()]) {
      Step step{.verb = verb};
      if (verbs::with_shape.has(verb)) step.shape = piece;
      if (verbs::with_anchor.has(verb)) step.at = at;
      if (verbs::with_shapes.has(verb)) step.shapes = {piece};
      if (!model.welcomes(step)) continue;
      model.apply(step);
      script.steps.push_back(std::move(step));
    }
  }
  return script;
}

/// The most that literal_case() reads.
std::size_t literal_bytes(const std::vector<Rules>& rule_sets) {
  int board = 0;
  for (const Rules& rules : rule_sets)
    board = std::max(board, rules.rows() * ((rules.cols() + 7) / 8));
  return board + 5;
}

class Games final : public Target {
 public:
  Games(EngineSetup setup, bool describing)
      : setup_(std::move(setup)),
        subject_(first_subject_for(setup_, describing && setup_.dealt)),
        offer_(narrowed(subject_->profile(), setup_.rules)),
        rule_sets_(offer_.profile().any_rules() ? varied_rules() : offer_.profile().rules),
        judge_(rulebook(), offer_, laws_for(setup_, rulebook())) {
    if (setup_.is_plug_in()) engine_counters_ = counters_of(setup_.plug_in);
  }

  /// The case that an input stands for. A dealt game has to be played to be known.
  Case decode(Bytes input) {
    Choices choices(input);
    if (is_dealt(input)) return keep_replies(rulebook().play(offer_, choices, *subject_));
    return setup_.literal ? literal_case(offer_, rule_sets_, choices)
                          : rulebook().generate(offer_, choices);
  }

  bool run(Bytes input) override try {
    // libFuzzer starts with no bytes every time, so a crash on those would stop every round.
    if (input.empty()) return false;
    if (!subject_) subject_ = subject_for(setup_, false);
    if (as_text(input) == next_batch) return run_batch(), false;
    const bool follows = Leads::is_lead(input);
    Case script = follows ? follow(input) : decode(input);
    if (script.steps.empty()) return false;
    if (!follows && !is_dealt(input)) {
      if (is_barred(script)) return false;
      subject_->run({&script, 1}, {&transcript_, 1});
    }
    return examine(std::move(script));
  } catch (const EngineError& error) {
    if (std::exchange(setup_.probes, {}).empty()) give_up(error.what(), error.output());
    subject_.reset();
    const bool kept = run(input);
    tell_unguided("it did not run with probes.\n" + error.output());
    return kept;
  }

  std::size_t mutate(std::span<std::uint8_t> room, std::size_t size, unsigned seed) {
    if (const std::size_t written = leads_.write_input(room, seed)) return written;
    if (setup_.is_process() && !setup_.dealt && Choices(seed, 2).one_in(inputs_for_each_batch)) {
      if (batched_ == 0) batch_seed_ = seed;
      return next_batch.copy(reinterpret_cast<char*>(room.data()), room.size());
    }
    if (Leads::is_lead(room.first(size)) || as_text(room.first(size)) == next_batch) size = 0;
    room = room.first(std::min<std::size_t>(room.size(), setup_.most_choices()));
    if (!setup_.literal) return mutate_or_renew(room, std::min(size, room.size()), seed);
    // Always this long: a shorter input has cells that no bit stands for, and libFuzzer prefers it.
    room = room.first(std::min(room.size(), literal_bytes_));
    size = walk_.mutate(room, std::min(size, room.size()), seed);
    std::ranges::fill(room.subspan(size), 0);
    return room.size();
  }

  void tell_progress() override {
    tell(marker::tally, to_json(std::exchange(untold_, Tally(rulebook())), rulebook()).dump());
  }

  void settle_coverage() override {
    if (setup_.is_process() || setup_.is_plug_in()) forget_own_edges();
  }

 private:
  struct Told {
    int times = 0;
    Clock::time_point next;
  };

  /// A dealt game has about ten times the steps of a loaded one.
  bool is_dealt(Bytes input) const {
    return setup_.dealt || (setup_.mixed && input.back() % 8 == 0);
  }

  void run_batch() {
    std::vector<Case> cases(cases_in_a_batch);
    for (Case& script : cases) {
      Choices choices(batch_seed_, batched_++);
      script = rulebook().generate(offer_, choices);
    }
    std::erase_if(cases, [this](const Case& script) { return is_barred(script); });
    std::vector<Transcript> transcripts(cases.size());
    const std::size_t ran = subject_->run(cases, transcripts);
    for (std::size_t i = 0; i < ran; ++i) {
      transcript_ = std::move(transcripts[i]);
      if (!examine(std::move(cases[i]))) return;
    }
  }

  /// Judges a case that has just run. False if the engine that ran it is no more.
  bool examine(Case script) {
    const std::vector<Violation> violations = judge_.violations(script, transcript_);
    guide(script);
    if (!violations.empty()) {
      if (is_due_to_probes(script)) return false;
      report(script, violations);
    }
    const Answer last = transcript_.back().answer;
    if (last == Answer::hung) subject_->limit_wait(patience_after_a_hang);
    if (is_death(last)) {
      if (is_odd(script, transcript_.size()) && ++odd_deaths_ == most_deaths_of_odd_input)
        setup_.players_only = true;
      history_.clear();
      return false;
    }
    history_.push_back(std::move(script));
    if (history_.size() > cases_remembered) history_.pop_front();
    return true;
  }

  bool is_barred(const Case& script) const {
    return script.steps.empty() || (setup_.players_only && is_odd(script, script.steps.size()));
  }

  Case keep_replies(Played played) {
    transcript_ = std::move(played.transcript);
    return std::move(played.script);
  }

  /// No steps if the lead is from an engine that offered other things.
  Case follow(Bytes input) {
    const auto variation = leads_.read_input(input);
    if (!variation || !std::ranges::all_of(variation->lead->steps, [this](const Step& step) {
          return !step.setup || GameModel(offer_).welcomes(step);
        }))
      return {};
    return keep_replies(vary(offer_, *variation->lead, variation->seed, *subject_));
  }

  /// Probes could change what a game does, say one that reads its own source. So unless a failure
  /// shows without them too, they go for this round, and what is flaky is found without them.
  bool is_due_to_probes(const Case& script) {
    if (setup_.probes.empty()) return false;
    EngineSetup plain = setup_;
    plain.probes.clear();
    if (!unprobed_) unprobed_ = subject_for(plain, false);
    const Played again = run_case(offer_, *unprobed_, script);
    const bool fails = !judge_.violations(again.script, again.transcript).empty();
    judge_.take_tally();
    if (fails) return false;
    setup_ = plain;
    subject_ = std::move(unprobed_);
    history_.clear();
    return true;
  }

  bool is_odd(const Case& script, std::size_t steps) const {
    return severity_of(offer_, script, steps - 1) != Severity::rule;
  }

  void guide(const Case& script) {
    const Tally tally = judge_.take_tally();
    untold_ += tally;
    if (!setup_.probes.empty() && (offer_.profile().seeded || !has_dealt_game(script))) {
      leads_.learn(script, transcript_, is_odd(script, transcript_.size()));
      if (++probed_cases_ == cases_to_hear_from_probes && !leads_.has_heard_probes())
        tell_unguided("none of it was loaded where probes reach.");
    }
    if (setup_.literal) return count_exactly(engine_counters_);
    count_situations(tally,
                     std::ranges::find(rule_sets_, script.setup().rules) - rule_sets_.begin());
  }

  /// Repeats of a symptom are sampled, not dropped: a second fault may hide among them.
  void report(const Case& script, const std::vector<Violation>& violations) {
    if (!in_campaign()) {
      const Violation& first = violations.front();
      fail(first.law->sentence, first.detail + "\n" + format_case(up_to(script, first.step)));
    }
    bool due = false;
    for (const Violation& violation : violations) {
      Told& told = told_[{violation.law, violation.symptom, violation.severity}];
      if (told.times >= witnesses_at_once && Clock::now() < told.next) continue;
      told = {told.times + 1, Clock::now() + between_witnesses};
      due = true;
    }
    if (!due) return;
    tell_progress();
    std::size_t steps = 0;
    const auto too_old = std::find_if(history_.rbegin(), history_.rend(), [&](const Case& earlier) {
      return (steps += earlier.steps.size()) > earlier_steps_told;
    });
    tell(marker::witness, encode({script, transcript_, {too_old.base(), history_.end()}}));
  }

  EngineSetup setup_;
  std::unique_ptr<Subject> subject_;
  std::unique_ptr<Subject> unprobed_;
  Offer offer_;
  std::vector<Rules> rule_sets_;
  Judge judge_;
  std::span<const std::uint8_t> engine_counters_;
  Transcript transcript_;
  Tally untold_{rulebook()};
  std::deque<Case> history_;
  std::map<std::tuple<const Law*, std::string_view, Severity>, Told> told_;
  int odd_deaths_ = 0;
  std::uint64_t probed_cases_ = 0;
  std::uint64_t batch_seed_ = 0;
  std::uint64_t batched_ = 0;
  std::size_t literal_bytes_ = literal_bytes(rule_sets_);
  NeighbourWalk walk_;
  Leads leads_;
};

Games* playing = nullptr;

[[noreturn]] void describe(Games& games, const std::string& file) {
  const std::string text = read_file(file);
  const std::vector<std::uint8_t> input(text.begin(), text.end());
  tell(marker::witness, encode(Witness{games.decode(input)}));
  std::_Exit(0);
}

}  // namespace

std::unique_ptr<Target> make_target(Arguments arguments) try {
  host_plug_in_if_asked(arguments);
  const char* const given = std::getenv(variable::engine);
  const bool describing =
      arguments.size() >= 3 && arguments.end()[-2] == std::string_view("--describe");
  auto games =
      std::make_unique<Games>(given != nullptr ? decode_setup(given) : EngineSetup{}, describing);
  if (describing) describe(*games, arguments.back());
  playing = games.get();
  return games;
} catch (const EngineError& error) {
  give_up(error.what(), error.output());
} catch (const InputError& error) {
  give_up(error.what());
}

}  // namespace gridlaw::fuzz

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size,
                                               std::size_t room, unsigned seed) {
  return gridlaw::fuzz::playing->mutate({data, room}, size, seed);
}
