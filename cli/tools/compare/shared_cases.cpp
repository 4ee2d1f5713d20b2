#include "cli/tools/compare/comparison.hpp"

#include <algorithm>
#include <memory>
#include <mutex>
#include <set>

#include "harness/model/admission.hpp"

namespace gridlaw {
namespace {

struct Authors {
  std::mutex busy;  ///< An offer makes its catalogues on demand, and workers share these.
  std::vector<Offer> offers;
};

}  // namespace

std::vector<std::string> shared_rules(std::span<const Profile> profiles, std::size_t engine) {
  std::set<Rules> listed;
  for (const Profile& profile : profiles) listed.insert(profile.rules.begin(), profile.rules.end());
  const auto offered_by = [&](std::ptrdiff_t least) {
    std::vector<std::string> names;
    for (const Rules& rules : listed) {
      const auto offers = [&](const Profile& profile) { return profile.offers(rules); };
      if (offers(profiles[engine]) && std::ranges::count_if(profiles, offers) >= least) {
        names.push_back(rules.name());
      }
    }
    return names;
  };
  const std::vector<std::string> by_all = offered_by(std::ssize(profiles));
  return by_all.empty() ? offered_by(2) : by_all;
}

Generator shared_generator(Generator generate, std::span<const Profile> profiles) {
  const auto authors = std::make_shared<Authors>();
  for (const Profile& profile : profiles) authors->offers.emplace_back(profile);
  return [authors, generate = std::move(generate)](const Offer& offer, Choices& choices) {
    const Offer& author = choices.pick(authors->offers);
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
