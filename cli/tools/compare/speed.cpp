#include "cli/tools/compare/comparison.hpp"

#include <algorithm>
#include <cmath>

#include <gridlaw/fast.hpp>

#include "harness/model/masks.hpp"
#include "harness/support/interrupt.hpp"

namespace gridlaw {
namespace {

/// Seconds that the slowest engine is meant to take over one count.
constexpr double longest_count = 0.5;
constexpr double most_nodes = 2e8;
constexpr std::size_t deepest = 8;
/// Engines take turns, so that a busy moment of the machine does not fall on one alone.
constexpr int rounds = 5;
constexpr Duration turn(30);
/// The share of a timing that may be the round trip, for the rest to say anything.
constexpr double largest_overhead = 0.1;
constexpr const char* skipped = "the engine answered `skip`";

/// A game in progress, and pieces that fit it.
struct Workload {
  Rules rules;
  Board board;
  std::vector<RawShape> shapes;
};

/// The rule set that most of them offer, a standard one if they tie.
Rules commonest_rules(const std::vector<Profile>& profiles) {
  std::vector<Rules> all = standard_rules();
  for (const Profile& each : profiles) all.insert(all.end(), each.rules.begin(), each.rules.end());
  return std::ranges::max(all, {}, [&](const Rules& rules) {
    return std::ranges::count_if(profiles, [&](const Profile& each) { return each.offers(rules); });
  });
}

/// Those that every engine takes, passing over an engine that would leave none.
std::vector<RawShape> common_pieces(const std::vector<Profile>& profiles, const Rules& rules) {
  std::vector<RawShape> pieces;
  for (const Profile& profile : profiles) {
    const Catalogue catalogue(profile, rules);
    if (!catalogue.closed()) continue;
    std::vector<RawShape> both = pieces.empty() ? catalogue.fitting() : pieces;
    std::erase_if(both, [&](const RawShape& piece) { return !catalogue.has(piece); });
    if (!both.empty()) pieces = std::move(both);
  }
  return pieces.empty() ? Catalogue(profiles.front(), rules).fitting() : pieces;
}

Workload workload_for(const std::vector<Profile>& profiles) {
  const Rules rules = commonest_rules(profiles);
  std::vector<RawShape> pieces = common_pieces(profiles, rules);
  Workload work{rules, Board(rules.rows(), rules.cols())};
  Choices choices(1, 0);
  if (pieces.empty()) return work;
  // Part full, so that some moves collide and some clear.
  for (int tries = 0; tries < 500 && 4 * work.board.count() < rules.rows() * rules.cols() - 9;
       ++tries) {
    const RawShape& piece = choices.pick(pieces);
    const std::vector<Cell> anchors = masks::anchors(work.board, piece);
    if (!anchors.empty())
      work.board = masks::after_move(rules, work.board, piece, choices.pick(anchors));
  }
  // The half that fits in most places, since a tree of dead ends would be too small to time.
  const auto places = [&](const RawShape& piece) {
    return masks::count_anchors(work.board, piece);
  };
  std::ranges::stable_sort(pieces, std::greater(), places);
  pieces.resize((pieces.size() + 1) / 2);
  while (work.shapes.size() < deepest) work.shapes.push_back(choices.pick(pieces));
  return work;
}

Case perft_question(const Workload& work, std::size_t depth) {
  Step count{.verb = Verb::perft};
  std::vector<Shape> shapes;
  for (const RawShape& shape : std::span(work.shapes).first(depth)) {
    count.shapes.push_back(shape);
    shapes.push_back(shape.cells());
  }
  Expectation expect{.answer = Answer::ok};
  expect.nodes = fast::perft(work.rules, work.board, shapes);
  count.expect = std::make_shared<const Expectation>(std::move(expect));
  return {{load_step({work.rules, work.board}), count}};
}

double seconds_since(Clock::time_point start) {
  return std::chrono::duration<double>(Clock::now() - start).count();
}

/// One engine's best times, which are those least disturbed by other work.
class Stopwatch {
 public:
  Stopwatch(Subject* subject, std::function<void(const Case&)> on_miscount)
      : subject_(subject), on_miscount_(std::move(on_miscount)) {
    if (subject == nullptr) {
      untimed_ = "the engine could not be checked";
    } else if (!subject->profile().offers(Verb::perft)) {
      untimed_ = "the engine does not offer `perft`";
    }
  }

  bool running() const { return untimed_.empty(); }
  bool declined() const { return untimed_ == skipped; }
  double best() const { return running() ? count_ : 0; }
  void stop(const char* reason) {
    if (running()) untimed_ = reason;
  }

  void start_on(const Case& question) {
    if (!running()) return;
    const Admitted admitted = admit(Offer(subject_->profile()), question);
    if (!admitted.omitted.empty()) return stop(admitted.omitted.front().reason);
    question_ = admitted.script;
    count_ = HUGE_VAL;
    // A first count may be slowed by compiling, and would then keep the question too shallow.
    for (int i = 0; i < 3 && running() && (i == 0 || count_ < longest_count / 4); ++i) time_count();
  }

  void take_turn() {
    const Clock::time_point end = Clock::now() + turn;
    while (running() && Clock::now() < end) {
      // As many requests as the question has, with nothing to work out.
      for (int i = 0; i < 3; ++i) time({{question_.steps[0], question_.steps[0]}}, round_trip_);
      time_count();
    }
  }

  Speed speed() const {
    if (!running()) return {.untimed = untimed_};
    const bool ranked = round_trip_ <= largest_overhead * count_;
    const auto nodes = static_cast<double>(*question_.steps.back().expect->nodes);
    return {nodes / (ranked ? count_ - round_trip_ : count_), ranked, round_trip_};
  }

 private:
  Reply time(const Case& script, double& best) {
    throw_if_interrupted();
    try {
      const Clock::time_point start = Clock::now();
      const Transcript replies = subject_->run_one(script);
      best = std::min(best, seconds_since(start));
      return replies.back();
    } catch (const EngineError&) {
      stop("the engine broke the protocol");
      return {};
    }
  }

  void time_count() {
    const Reply reply = time(question_, count_);
    if (reply.answer == Answer::hung) stop("the engine did not finish counting in time");
    if (reply.answer == Answer::skip) stop(skipped);
    if (!running() || reply.nodes == question_.steps.back().expect->nodes) return;
    stop(reply.nodes ? "the engine counts wrongly" : "the engine gave no count");
    on_miscount_(question_);
  }

  Subject* subject_;
  std::function<void(const Case&)> on_miscount_;
  std::string untimed_;
  Case question_;
  double count_ = HUGE_VAL;
  double round_trip_ = HUGE_VAL;
};

/// Asks deeper and deeper counts while the next would still be quick, and returns the last.
Case deepest_question(const Workload& work, std::span<Stopwatch> watches, double longest) {
  Case question;
  for (std::size_t depth = 1; depth <= work.shapes.size(); ++depth) {
    Case deeper = perft_question(work, depth);
    const auto nodes = static_cast<double>(*deeper.steps.back().expect->nodes);
    if (nodes == 0) break;
    const std::vector<Stopwatch> shallower(watches.begin(), watches.end());
    for (Stopwatch& watch : watches) watch.start_on(deeper);
    // An engine with a limit on depth is timed within it, and so are the others.
    if (depth > 1 && std::ranges::count_if(watches, &Stopwatch::declined) >
                         std::ranges::count_if(shallower, &Stopwatch::declined)) {
      std::ranges::copy(shallower, watches.begin());
      break;
    }
    question = std::move(deeper);
    if (depth == work.shapes.size() || std::ranges::none_of(watches, &Stopwatch::running)) break;
    const int growth = masks::count_anchors(work.board, work.shapes[depth]);
    const double slowest = std::ranges::max_element(watches, {}, &Stopwatch::best)->best();
    if (slowest * growth > longest || nodes * growth > most_nodes) break;
  }
  return question;
}

}  // namespace

Timings time_perft(std::span<const Report> reports,
                   std::span<const std::unique_ptr<Subject>> subjects, Duration timeout,
                   const std::function<void(std::size_t engine, const Case&)>& on_miscount) {
  std::vector<Stopwatch> watches;
  std::vector<Profile> profiles;
  for (std::size_t engine = 0; engine < subjects.size(); ++engine) {
    watches.emplace_back(subjects[engine].get(),
                         [&, engine](const Case& question) { on_miscount(engine, question); });
    if (watches.back().running()) profiles.push_back(reports[engine].profile);
  }
  Timings timings;
  if (!profiles.empty()) {
    const double longest =
        std::min(longest_count, std::chrono::duration<double>(timeout).count() / 5);
    timings.question = deepest_question(workload_for(profiles), watches, longest);
  }
  for (int round = 0; round < rounds; ++round) {
    for (Stopwatch& watch : watches) {
      if (timings.question.steps.empty()) watch.stop("no piece fits the board");
      watch.take_turn();
    }
  }
  if (std::ranges::none_of(watches, &Stopwatch::running)) timings.question = {};
  for (const Stopwatch& watch : watches) timings.speeds.push_back(watch.speed());
  return timings;
}

std::optional<double> requests_per_second(Subject& subject, const Profile& profile) {
  const Workload work = workload_for({profile});
  const Step load = load_step({work.rules, work.board, profile.scoring.value_or(Scoring::none)});
  const Verb verb = profile.offers(Verb::play) ? Verb::play : Verb::can;
  std::vector<Case> batch;
  for (const RawShape& shape : work.shapes) {
    for (const Cell anchor : masks::anchors(work.board, shape)) {
      if (batch.size() < 256) batch.push_back({{load, {verb, shape, anchor}}});
    }
  }
  if (batch.empty()) return std::nullopt;
  std::vector<Transcript> replies(batch.size());
  double best = HUGE_VAL;
  try {
    // Long enough for an engine that compiles as it runs to have done so.
    for (const auto end = Clock::now() + 10 * turn; Clock::now() < end;) {
      throw_if_interrupted();
      const Clock::time_point start = Clock::now();
      const std::size_t ran = subject.run(batch, replies);
      best = std::min(best, seconds_since(start));
      const Answer last = replies[ran - 1].back().answer;
      if (is_death(last) || last == Answer::skip) return std::nullopt;
    }
  } catch (const EngineError&) {
    return std::nullopt;
  }
  return 2.0 * static_cast<double>(batch.size()) / best;
}

}  // namespace gridlaw
