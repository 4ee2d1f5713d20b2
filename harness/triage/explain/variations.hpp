#pragma once

#include <vector>

#include "harness/case/case.hpp"
#include "harness/model/catalogue.hpp"

namespace gridlaw {

/// A case with one thing changed.
struct Variation {
  enum class Of { step, cell, orientation, piece, lines, place };

  Of changed;
  Case script;
};

/// Those of one loaded game that a player could meet and whose last step has the same right
/// answer, the nearest first. None for any other case.
std::vector<Variation> variations_of(const Offer& offer, const Case& script);

}  // namespace gridlaw
