#include "harness/compare/shared_cases.hpp"

#include <algorithm>
#include <memory>
#include <mutex>

#include "harness/admission.hpp"

namespace gridlaw {
namespace {

struct Authors {
  std::mutex busy;  ///< An offer makes its catalogues on demand, and workers share these.
  std::vector<Offer> offers;
  std::vector<int> weights;
};

}  // namespace

std::vector<std::string> shared_rules(std::span<const Profile> profiles, std::size_t engine) {
  const Profile& own = profiles[engine];
  std::vector<std::string> names;
  for (const Profile& other : profiles) {
    if (&other == &own) continue;
    if (other.any_rules()) return {};
    for (const Rules& rules : other.rules) {
      if (own.offers(rules) && std::ranges::count(names, rules.name()) == 0) {
        names.push_back(rules.name());
      }
    }
  }
  return names;
}

Generator shared_generator(Generator generate, std::span<const Profile> profiles) {
  const auto authors = std::make_shared<Authors>();
  for (const Profile& profile : profiles) authors->offers.emplace_back(profile);
  authors->weights.assign(profiles.size(), 1);
  return [authors, generate = std::move(generate)](const Offer& offer, Choices& choices) {
    const Offer& author = authors->offers[choices.take_turn(authors->weights)];
    Choices own_choices = choices;
    const Case written = [&] {
      const std::scoped_lock lock(authors->busy);
      return generate(author, choices);
    }();
    Case script = admit(offer, written).script;
    if (script.steps.size() > 1 && is_welcome(offer, script)) return script;
    return generate(offer, own_choices);
  };
}

}  // namespace gridlaw
