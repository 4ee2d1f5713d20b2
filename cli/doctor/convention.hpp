#pragma once

#include <vector>

#include "doctor/doctor.hpp"

namespace gridlaw::doctor {

/// A way for an engine to read a move. The default is the protocol's.
struct Convention {
  /// Which cell of a piece goes on the anchor. Of two middles, engines take either.
  enum class Pivot { origin, centre, earlier_centre, first_cell, centre_added };

  bool swaps_anchor = false;
  bool swaps_offsets = false;
  bool rows_upward = false;
  Pivot pivot = Pivot::origin;
  Cell shift;

  /// The cells that the engine takes a move to cover.
  Shape cells(const Rules& rules, const RawShape& piece, Cell at) const;

  /// How its axes and its anchor differ from the protocol's, as problems. `who` starts a sentence.
  Result axes(std::string_view who) const;
  Result anchor(std::string_view who) const;
};

/// All that the doctor knows, those nearest the protocol's first.
std::vector<Convention> conventions();

}  // namespace gridlaw::doctor
