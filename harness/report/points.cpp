#include "harness/report/points.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>
#include <utility>
#include <vector>

namespace gridlaw {
namespace {

/// What public games' scores are sums of, the plainest first.
constexpr std::array usual_terms{"cells",
                                 "lines",
                                 "cleared",
                                 "lines*lines",
                                 "streak",
                                 "lines*streak",
                                 "emptied",
                                 "(lines>0)",
                                 "(lines>1)",
                                 "cleared*streak",
                                 "cleared*lines",
                                 "lines*lines*streak",
                                 "cells*streak",
                                 "streak_lines",
                                 "lines*streak_lines",
                                 "1"};
constexpr std::size_t most_terms = 4;
/// Fewer kinds of move than this are fitted by chance.
constexpr std::size_t least_kinds = 20;
constexpr int streaks_shown = 5;

using Column = std::vector<double>;
struct Term {
  std::string text;
  Column values;
};

double dot(const Column& a, const Column& b) {
  return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
}

/// The least-squares weights of the terms, to two decimals, by Gauss-Jordan on the normal
/// equations.
Column weights_of(const std::vector<const Term*>& terms, const Column& points) {
  std::vector<Column> rows(terms.size());
  for (std::size_t i = 0; i < terms.size(); ++i) {
    for (const Term* term : terms) rows[i].push_back(dot(terms[i]->values, term->values));
    rows[i].push_back(dot(terms[i]->values, points));
  }
  for (std::size_t pivot = 0; pivot < rows.size(); ++pivot) {
    if (std::abs(rows[pivot][pivot]) < 1e-6) return {};
    for (std::size_t row = 0; row < rows.size(); ++row) {
      const double share = row == pivot ? 0 : rows[row][pivot] / rows[pivot][pivot];
      for (std::size_t i = 0; i <= rows.size(); ++i) rows[row][i] -= share * rows[pivot][i];
    }
  }
  Column weights(rows.size());
  for (std::size_t i = 0; i < rows.size(); ++i)
    weights[i] = std::round(100 * rows[i].back() / rows[i][i]) / 100;
  return weights;
}

std::optional<std::string> exact_sum(const std::vector<const Term*>& terms, const Column& points) {
  const Column weights = weights_of(terms, points);
  for (std::size_t move = 0; move < points.size(); ++move) {
    double sum = 0;
    for (std::size_t i = 0; i < weights.size(); ++i) sum += weights[i] * terms[i]->values[move];
    if (std::abs(sum - points[move]) > 1e-6) return std::nullopt;
  }
  std::string text;
  for (std::size_t i = 0; i < weights.size(); ++i) {
    if (weights[i] == 0) continue;
    text += weights[i] < 0 ? "-" : text.empty() ? "" : "+";
    const std::string weight = fmt::format("{}", std::abs(weights[i]));
    const std::string& term = terms[i]->text;
    text += term == "1" ? weight : weight == "1" ? term : fmt::format("{}*{}", weight, term);
  }
  return text;
}

std::optional<std::string> exact_sum_with(std::vector<const Term*>& chosen, std::size_t more,
                                          std::span<const Term> rest, const Column& points) {
  if (more == 0) return exact_sum(chosen, points);
  for (std::size_t i = 0; i < rest.size(); ++i) {
    chosen.push_back(&rest[i]);
    if (auto text = exact_sum_with(chosen, more - 1, rest.subspan(i + 1), points)) return text;
    chosen.pop_back();
  }
  return std::nullopt;
}

/// Those that are not zero for every move.
std::vector<Term> terms_of(const std::vector<std::string>& texts, const PointsByMove& seen) {
  std::vector<Term> terms;
  for (const std::string& text : texts) {
    const Formula formula = Formula::parse(text);
    Term term{text};
    for (const auto& [move, points] : seen) term.values.push_back(formula.points(move));
    if (dot(term.values, term.values) > 0) terms.push_back(std::move(term));
  }
  return terms;
}

}  // namespace

std::optional<std::string> fitted_formula(const PointsByMove& seen) {
  Column points;
  for (const auto& [move, range] : seen) {
    if (range.least != range.most) return std::nullopt;
    points.push_back(range.least);
  }
  if (seen.size() < least_kinds || seen.rbegin()->first.lines < 2) return std::nullopt;

  const std::vector<Term> usual = terms_of({usual_terms.begin(), usual_terms.end()}, seen);
  std::vector<const Term*> chosen;
  for (std::size_t count = 1; count <= most_terms; ++count) {
    if (auto text = exact_sum_with(chosen, count, usual, points)) return text;
  }
  // A table with an entry for each number of lines, perhaps multiplied by the streak.
  for (const char* factor : {"", "*streak"}) {
    std::vector<std::string> texts{"cells", "emptied"};
    for (int lines = 1; lines <= std::min(seen.rbegin()->first.lines, 12); ++lines)
      texts.push_back(fmt::format("(lines=={}){}", lines, factor));
    const std::vector<Term> table = terms_of(texts, seen);
    if (auto text = exact_sum_with(chosen, table.size(), table, points)) return text;
  }
  return std::nullopt;
}

std::string points_text(const PointsByMove& seen) {
  const auto scored = [](const auto& kind) {
    return kind.second.least != 0 || kind.second.most != 0;
  };
  if (std::ranges::none_of(seen, scored)) return {};
  std::map<int, std::map<int, PointsSeen>> table;
  for (const auto& [move, range] : seen) {
    const int column = move.lines == 0 ? 1 : std::min(move.streak, streaks_shown);
    if (move.lines <= 6) table[move.lines].try_emplace(column, range).first->second.include(range);
  }
  std::string text =
      "No scoring is declared. The points seen, by lines cleared and streak:\n  lines";
  for (int streak = 1; streak <= streaks_shown; ++streak)
    text += fmt::format("{:>14}",
                        fmt::format("streak {}{}", streak, streak < streaks_shown ? "" : "+"));
  for (const auto& [lines, row] : table) {
    text += fmt::format("\n{:>7}", lines);
    for (int shown = 0; const auto& [streak, range] : row) {
      const std::string points = range.least == range.most
                                     ? fmt::format("{}", range.least)
                                     : fmt::format("{}..{}", range.least, range.most);
      text += fmt::format(" {:>{}}", points, 14 * (streak - std::exchange(shown, streak)) - 1);
    }
  }
  const std::optional<std::string> formula = fitted_formula(seen);
  return text + (formula
                     ? "\nIf that is what you meant, have it checked: scoring: '" + *formula + "'"
                     : "\nNo simple formula fits them. Declare `scoring` to have them checked.");
}

}  // namespace gridlaw
