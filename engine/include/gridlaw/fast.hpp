#pragma once

#include <cstdint>
#include <span>

#include <gridlaw/fast/general.hpp>
#include <gridlaw/fast/kernel.hpp>
#include <gridlaw/fast/tuned.hpp>

// The rules on bitboards: Tuned for the sizes and pieces of the known games, and row masks for
// everything else. Only the value types are shared with the reference, so that no bug can be.
namespace gridlaw::fast {

/// How many sequences of anchors place all the shapes in this order, clearing after each.
/// Prepares the shapes, and takes the tuned path if that holds them.
/// Throws std::invalid_argument for a board that is not of the rules' size.
std::uint64_t perft(const Rules& rules, const Board& board, std::span<const Shape> shapes,
                    Kernel kernel = Kernel::best());

}  // namespace gridlaw::fast
