#include "doctor/convention.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

namespace gridlaw::doctor {
namespace {

using Pivot = Convention::Pivot;

constexpr int widest_shift = 2;

Cell pivot_of(const RawShape& piece, Pivot pivot) {
  if (pivot == Pivot::origin) return {};
  if (pivot == Pivot::first_cell) return piece.cells().front();
  if (pivot == Pivot::centre_added) {
    const Cell centre = pivot_of(piece, Pivot::centre);
    return {-centre.row, -centre.col};
  }
  const Cell least = piece.least();
  const Cell most = piece.most();
  const int later = pivot == Pivot::centre ? 1 : 0;
  return {least.row + (most.row - least.row + later) / 2,
          least.col + (most.col - least.col + later) / 2};
}

Cell swapped_if(bool swaps, Cell cell) { return swaps ? Cell{cell.col, cell.row} : cell; }

/// "row", "row + 1", "row - 2".
std::string plus(std::string_view name, int amount) {
  if (amount == 0) return std::string(name);
  return fmt::format("{} {} {}", name, amount > 0 ? '+' : '-', std::abs(amount));
}

void add(Result& result, const std::string& seen, std::string_view mend) {
  const char* const gap = result.status == Status::problem ? "\n" : "";
  result.status = Status::problem;
  result.seen.append(gap).append(seen);
  result.mend.append(gap).append(mend);
}

int differences(const Convention& convention) {
  return (convention.swaps_anchor || convention.swaps_offsets ? 1 : 0) +
         (convention.rows_upward ? 1 : 0) + (convention.pivot != Pivot::origin ? 1 : 0) +
         (convention.shift != Cell{} ? 1 : 0);
}

}  // namespace

Shape Convention::cells(const Rules& rules, const RawShape& piece, Cell at) const {
  const Cell held = pivot_of(piece, pivot);
  const Cell base = swapped_if(swaps_anchor, {at.row + shift.row, at.col + shift.col});
  Shape covered;
  for (const Cell cell : piece.cells()) {
    const Cell offset = swapped_if(swaps_offsets, {cell.row - held.row, cell.col - held.col});
    const int row = base.row + offset.row;
    covered.push_back({rows_upward ? rules.rows() - 1 - row : row, base.col + offset.col});
  }
  return covered;
}

Result Convention::axes(std::string_view who) const {
  Result result{Check::axes, Status::ok};
  const auto reads = [&](std::string_view how, std::string_view mend) {
    add(result, fmt::format("{} {}.", who, how), mend);
  };
  if (swaps_anchor && swaps_offsets) {
    reads("has rows and columns swapped: a piece sent to (2, 5) goes to (5, 2), transposed",
          "If the engine keeps cells[x][y], use transpose() in load and board. If it keeps "
          "cells[y][x], pass the anchor as (col, row) and the shape as xy(shape).");
  } else if (swaps_anchor) {
    reads("has the anchor's row and column swapped: a piece sent to (2, 5) goes to (5, 2)",
          "Pass the anchor the other way round: x is the column and y the row.");
  } else if (swaps_offsets) {
    reads("has each piece's rows and columns swapped: ### is taken for #/#/#",
          "If the engine's offsets are (x, y), pass xy(shape); transpose() a matrix that is "
          "indexed [x][y].");
  }
  if (rows_upward) {
    reads("counts rows from the bottom",
          "Row 0 is the top. Keep the rows of a board in the order in which moves count them.");
  }
  if (result.status == Status::ok) result.seen = "Rows are rows, and columns are columns.";
  // Real engines have been known to transpose the piece alone.
  result.fatal = swaps_anchor;
  return result;
}

Result Convention::anchor(std::string_view who) const {
  Result result{Check::anchor, Status::ok};
  const bool centred = pivot == Pivot::centre || pivot == Pivot::earlier_centre;
  if (centred) {
    add(result, fmt::format("{} puts the centre of a piece on the anchor, not its top left.", who),
        pivot == Pivot::centre
            ? "Pass centre(shape, row, col) as the anchor."
            : "Pass row + (height - 1) / 2 and col + (width - 1) / 2, rounded down.");
  }
  if (pivot == Pivot::centre_added) {
    add(result, fmt::format("{} puts the top left of a piece where its centre belongs.", who),
        "Leave out centre(): this engine anchors at the top left.");
  }
  if (pivot == Pivot::first_cell) {
    add(result, fmt::format("{} puts the first cell of a piece on the anchor.", who),
        "Add the shape's first offset to the anchor that you pass.");
  }
  if (shift != Cell{}) {
    add(result,
        fmt::format("{} has the anchor shifted.\nA piece sent to (row, col) goes to ({}, {}).", who,
                    plus("row", shift.row), plus("col", shift.col)),
        fmt::format("Anchors count from 0. Pass ({}, {}) where the adapter now passes (row, col).",
                    plus("row", -shift.row), plus("col", -shift.col)));
  }
  if (result.status == Status::ok) result.seen = "Pieces go where they are sent.";
  result.fatal = centred || pivot == Pivot::centre_added || shift != Cell{};
  return result;
}

std::vector<Convention> conventions() {
  std::vector<Convention> all;
  for (int axes = 0; axes < 8; ++axes) {
    for (const Pivot pivot : {Pivot::origin, Pivot::centre, Pivot::earlier_centre,
                              Pivot::first_cell, Pivot::centre_added}) {
      for (int down = -widest_shift; down <= widest_shift; ++down) {
        for (int right = -widest_shift; right <= widest_shift; ++right)
          all.push_back({(axes & 1) != 0, (axes & 2) != 0, (axes & 4) != 0, pivot, {down, right}});
      }
    }
  }
  std::ranges::stable_sort(all, {}, differences);
  return all;
}

}  // namespace gridlaw::doctor
