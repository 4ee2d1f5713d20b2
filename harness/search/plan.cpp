#include "harness/search/plan.hpp"

#include <algorithm>

#include "harness/model/admission.hpp"

namespace gridlaw {

Plan::Plan(const Rulebook& rulebook, const Offer& offer, std::uint64_t seed,
           std::uint64_t generated, std::uint64_t scale)
    : generate_(rulebook.generate),
      play_(rulebook.play),
      seed_(seed),
      early_(std::min<std::uint64_t>(generated, 1024)),
      deals_(offer.profile().offers(Verb::new_game)),
      size_(generated) {
  if (!offer.profile().offers(Verb::load)) return;
  for (const Case& written : rulebook.corpus) {
    Case script = admit(offer, written).script;
    if (script.steps.size() > 1) corpus_.push_back(std::move(script));
  }
  enumeration_ = rulebook.enumerate(offer, scale);
  written_ = corpus_.size() + enumeration_.size + generated;
  size_ = written_ + (deals_ ? written_ / (cases_in_a_chunk - 1) : 0);
}

std::uint64_t Plan::written_before(std::uint64_t number) const {
  return written_ == 0 ? 0 : number - (deals_ ? number / cases_in_a_chunk : 0);
}

Case Plan::make(const Offer& offer, std::uint64_t number) const {
  number = written_before(number);
  if (number < corpus_.size()) return corpus_[number];
  number -= corpus_.size();
  if (number >= early_) {
    if (number - early_ < enumeration_.size) return enumeration_.make(offer, number - early_);
    number -= enumeration_.size;
  }
  Choices choices(seed_, number);
  return generate_(offer, choices);
}

Played Plan::play(const Offer& offer, Subject& subject, std::uint64_t number) const {
  Choices choices(seed_, number - written_before(number));
  return play_(offer, choices, subject);
}

std::string Plan::exhausted_by(std::uint64_t number) const {
  const bool all = written_before(number) >= corpus_.size() + early_ + enumeration_.size;
  return all ? enumeration_.bound : "";
}

}  // namespace gridlaw
