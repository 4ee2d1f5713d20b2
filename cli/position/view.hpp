#pragma once

#include <string>

#include "harness/report/text.hpp"
#include "position/inspection.hpp"

namespace gridlaw::position {

/// The rules, whether they were assumed, and the reader's notes, a line each.
std::string reading_text(const Position& position);

/// That, then the board and its tray.
std::string position_text(const Position& position);

/// Where each piece fits, one way to place the tray, and the move asked about.
std::string answers_text(const Inspection& inspection, const Style& style);

}  // namespace gridlaw::position
