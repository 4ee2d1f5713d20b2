#include "harness/search/plan.hpp"

#include <algorithm>

#include "harness/model/admission.hpp"

namespace gridlaw {

Plan::Plan(const Rulebook& rulebook, const Offer& offer, std::uint64_t seed,
           std::uint64_t generated, std::uint64_t scale)
    : generate_(rulebook.generate),
      seed_(seed),
      generated_(generated),
      early_(std::min<std::uint64_t>(generated, 1024)),
      enumeration_(rulebook.enumerate(offer, scale)) {
  for (const Case& written : rulebook.corpus) {
    Case script = admit(offer, written).script;
    if (script.steps.size() > 1) corpus_.push_back(std::move(script));
  }
}

Case Plan::make(const Offer& offer, std::uint64_t number) const {
  if (number < corpus_.size()) return corpus_[number];
  number -= corpus_.size();
  if (number >= early_) {
    if (number - early_ < enumeration_.size) return enumeration_.make(offer, number - early_);
    number -= enumeration_.size;
  }
  Choices choices(seed_, number);
  return generate_(offer, choices);
}

std::string Plan::exhausted_by(std::uint64_t number) const {
  return number >= corpus_.size() + early_ + enumeration_.size ? enumeration_.bound : "";
}

}  // namespace gridlaw
