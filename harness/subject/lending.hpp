#pragma once

#include <memory>

#include "harness/subject/subject.hpp"

namespace gridlaw {

/// For an engine that declares `needs-tray=yes`: until a loaded game is given a tray, each request
/// about a piece is preceded by a tray that holds it. Any other subject is returned as it is.
std::unique_ptr<Subject> lending_pieces(std::unique_ptr<Subject> subject);

}  // namespace gridlaw
