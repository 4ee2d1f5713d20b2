#include "harness/case/formula.hpp"

#include <fmt/format.h>
#include <muParser.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <span>

#include "harness/support/errors.hpp"
#include "harness/support/limits.hpp"
#include "harness/support/text.hpp"

namespace gridlaw {
namespace {

double least_of(const double* values, int count) {
  return std::ranges::min(std::span(values, count));
}
double most_of(const double* values, int count) {
  return std::ranges::max(std::span(values, count));
}
double rounded_down(double value) { return std::floor(value); }
double rounded(double value) { return std::floor(value + 0.5); }
double remainder_of(double a, double b) { return std::fmod(a, b); }

class Evaluator {
 public:
  explicit Evaluator(std::string_view expression) {
    parser_.ClearFun();
    parser_.ClearConst();
    // It would regroup products, and so round otherwise than the game does.
    parser_.EnableOptimizer(false);
    parser_.DefineFun("min", least_of);
    parser_.DefineFun("max", most_of);
    parser_.DefineFun("floor", rounded_down);
    parser_.DefineFun("round", rounded);
    parser_.DefineOprt("%", remainder_of, mu::prMUL_DIV);
    for (std::size_t i = 0; i < values_.size(); ++i)
      parser_.DefineVar(Formula::variables[i].name, &values_[i]);
    parser_.SetExpr(std::string(expression));
  }
  Evaluator(const Evaluator&) = delete;
  Evaluator& operator=(const Evaluator&) = delete;

  double points(const MoveFacts& move) {
    for (std::size_t i = 0; i < values_.size(); ++i) values_[i] = move.*Formula::variables[i].fact;
    return parser_.Eval();
  }

 private:
  std::array<double, Formula::variables.size()> values_{};
  mu::Parser parser_;
};

[[noreturn]] void refuse(std::string_view text, std::size_t position, std::string_view fault) {
  throw InputError(fmt::format("the formula {} is wrong at character {}: {}", excerpt(text),
                               std::min(position, text.size()) + 1, fault));
}

/// What muparser would take and the manual does not: assignments, lists and strings.
void require_one_expression(std::string_view text) {
  int depth = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    depth += int{text[i] == '('} - int{text[i] == ')'};
    const bool compares = (i > 0 && std::string_view("=<>!").find(text[i - 1]) != text.npos) ||
                          text.substr(i).starts_with("==");
    if (text[i] == '=' && !compares) refuse(text, i, "write == to compare");
    if (text[i] == ',' && depth == 0) refuse(text, i, "a decimal point is written '.'");
    if (text[i] < ' ' || text[i] > '~' || text[i] == '"')
      refuse(text, i, "no formula has this character");
  }
}

std::string fault_text(const mu::ParserError& error) {
  const std::string& token = error.GetToken();
  const std::string word = token.substr(0, token.find_first_of(" +-*/%^(),<>=!?:&|", 1));
  if (error.GetCode() != mu::ecUNASSIGNABLE_TOKEN)
    return word.empty() ? "it is incomplete" : excerpt(word) + " cannot stand here";
  std::vector<std::string_view> names{"min", "max", "floor", "round"};
  for (const Formula::Variable& variable : Formula::variables) names.emplace_back(variable.name);
  return fmt::format("{} is unknown{}; there are {}", excerpt(word), suggestion(word, names),
                     join({names.begin(), names.end()}, ", "));
}

}  // namespace

Formula Formula::parse(std::string_view text) {
  for (const Scoring named : {Scoring::none, Scoring::ten_ten, Scoring::woodoku}) {
    if (text == to_text(named)) return named;
  }
  if (text.size() > limits::formula_length)
    throw InputError("the formula is longer than the limit of 1,000 characters");
  require_one_expression(text);
  try {
    Evaluator(text).points({});
  } catch (const mu::ParserError& error) {
    refuse(text, error.GetPos() < 0 ? text.size() : error.GetPos(), fault_text(error));
  }
  Formula formula;
  formula.own_ = std::make_shared<const std::string>(text);
  return formula;
}

// Written out again, so that the laws check the engine's own table of points.
std::string_view Formula::expression() const {
  if (named_ == Scoring::ten_ten) return "cells+5*lines*(lines+1)";
  if (named_ == Scoring::woodoku) return "cells+(lines>0?28*lines+10*streak-20:0)";
  return own_ ? *own_ : std::string_view("0");
}

double Formula::points(const MoveFacts& move) const {
  // A parser serves one thread, and a fuzzer brings formulas without end.
  thread_local std::map<std::string, Evaluator, std::less<>> parsed;
  auto found = parsed.find(expression());
  if (found == parsed.end()) {
    if (parsed.size() >= 16) parsed.clear();
    found = parsed.try_emplace(std::string(expression()), expression()).first;
  }
  return found->second.points(move);
}

}  // namespace gridlaw
