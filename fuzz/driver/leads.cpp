#include "fuzz/driver/leads.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

#include "fuzz/driver/guidance.hpp"
#include "harness/case/case_file.hpp"
#include "harness/case/case_json.hpp"
#include "properties/generators/generate.hpp"

namespace gridlaw::fuzz {
namespace {

constexpr std::string_view opening = "gridlaw-lead\n";
/// The probes say no more of a goal that they have seen reached so often.
constexpr int often = 32;
constexpr std::uint64_t steps_on_leads_for_each_other = 3;
constexpr std::size_t longest_lead = 4000;
/// A number can outgrow its place with no comparison to say so, so records are goals of their own.
constexpr std::uint32_t high_score = -1;
constexpr std::uint32_t best_move = -2;
constexpr std::int64_t farthest = 1 << 30;

bool is_record(std::uint32_t goal) { return goal >= best_move; }

void for_each_distance(const Reply& reply, const auto& visit) {
  for (const auto& [goal, number] :
       {std::pair{high_score, reply.score}, {best_move, reply.points}}) {
    if (number) visit(goal, farthest - std::clamp<std::int64_t>(*number, 0, farthest - 1));
  }
  for (std::string_view rest = reply.remarks ? reply.remarks->near : std::string_view();
       !rest.empty();) {
    const auto goal = parse_number<std::uint32_t>(take_until(rest, ':'));
    const auto distance = parse_number<std::uint32_t>(take_until(rest, ','));
    if (goal && distance) visit(*goal, *distance);
  }
}

}  // namespace

void Leads::learn(const Case& script, const Transcript& transcript, bool odd) {
  (followed_ != nullptr ? steps_on_leads_ : other_steps_) += transcript.size();
  if (followed_ != nullptr) {
    followed_->steps_in_all += transcript.size();
    followed_->steps_spent += transcript.size();
  }
  const std::uint64_t now = steps_on_leads_ + other_steps_;
  std::shared_ptr<const Case> shared;
  for (std::size_t step = 0, start = 0; step < transcript.size(); ++step) {
    if (verbs::opening.has(script.steps[step].verb)) start = step;
    const std::size_t length = step + 1 - start;
    for_each_distance(transcript[step], [&](std::uint32_t goal, std::uint32_t distance) {
      Lead& lead = leads_[goal];
      if (distance == 0 && ++lead.times_reached >= often) lead.script.reset();
      // A climb that outgrows the limit is over.
      if (length > longest_lead && distance < lead.distance) lead.script.reset();
      if (odd || length > longest_lead || lead.times_reached >= often) return;
      if (distance < lead.distance) {
        lead.steps_spent = is_record(goal) ? 2 * lead.steps_in_all : lead.steps_in_all / 8;
        if (followed_ != nullptr) lead.knack = seed_;
        count_nearness(goal, is_record(goal) ? farthest - distance : distance);
      } else {
        if (distance > lead.distance) return;
        // What other cases keep coming as near to has had its tries, and is likely impossible.
        if (std::exchange(lead.last_tie, now) != now && &lead != followed_)
          lead.steps_spent += transcript.size();
        // A tie is taken if it is shorter, or to drift across a plateau.
        if (length >= lead.length + (&lead == followed_ ? 1 : 0)) return;
      }
      if (!shared) shared = std::make_shared<const Case>(script);
      lead.script = shared;
      lead.start = start;
      lead.length = length;
      lead.distance = distance;
      lead.text.clear();
    });
  }
  followed_ = nullptr;
}

std::size_t Leads::write_input(std::span<std::uint8_t> room, std::uint32_t seed) {
  followed_ = nullptr;
  if (steps_on_leads_ > steps_on_leads_for_each_other * other_steps_) return 0;
  for (auto& [goal, lead] : leads_) {
    if (lead.script && (followed_ == nullptr || lead.steps_spent < followed_->steps_spent))
      followed_ = &lead;
  }
  if (followed_ != nullptr && followed_->steps_spent > other_steps_) followed_ = nullptr;
  if (followed_ == nullptr) return 0;
  if (followed_->text.empty()) {
    const auto game =
        std::span(followed_->script->steps).subspan(followed_->start, followed_->length);
    Case cut{{game.begin(), game.end()}};
    for (Step& step : cut.steps) step.seen.reset();
    followed_->text = std::string(opening) + to_json(cut).dump();
    followed_->script = std::make_shared<const Case>(std::move(cut));
  }
  const std::string& text = followed_->text;
  if (text.size() + sizeof seed > room.size()) return 0;
  seed_ = seed;
  if (followed_->knack && Choices(seed, 1).one_in(2))
    seed_ = (seed & ~manner_bits) | (*followed_->knack & manner_bits);
  std::memcpy(std::ranges::copy(text, room.data()).out, &seed_, sizeof seed_);
  return text.size() + sizeof seed;
}

bool Leads::has_heard_probes() const {
  return !leads_.empty() && !is_record(leads_.begin()->first);
}

bool Leads::is_lead(Bytes input) {
  return input.size() > opening.size() + sizeof(std::uint32_t) &&
         as_text(input).starts_with(opening);
}

std::optional<Leads::Variation> Leads::read_input(Bytes input) const try {
  Variation variation{};
  const std::string_view text = as_text(input.first(input.size() - sizeof variation.seed));
  std::memcpy(&variation.seed, input.data() + text.size(), sizeof variation.seed);
  variation.lead = followed_ != nullptr && text == followed_->text
                       ? followed_->script
                       : std::make_shared<const Case>(parse_case(text.substr(opening.size())));
  return variation;
} catch (const InputError&) {
  return std::nullopt;
}

}  // namespace gridlaw::fuzz
