#include "cli/tools/compare/comparison.hpp"

#include "harness/case/case_json.hpp"
#include "harness/report/json.hpp"

namespace gridlaw {
namespace {

Json disagreement_json(const Disagreement& disagreement) {
  const Finding& finding = disagreement.finding;
  Json object{{"law", finding.law->name},        {"severity", to_text(finding.severity)},
              {"found_in", disagreement.finder}, {"case", to_json(finding.script)},
              {"sides", Json::array()},          {"abstentions", Json::array()}};
  if (!disagreement.ruled()) object["differ_in"] = finding.symptom;
  for (const auto& [reply, engines] : disagreement.sides) {
    Json& sides = object["sides"];
    const Json right = disagreement.ruled() ? Json(sides.empty()) : Json(nullptr);
    sides.push_back({{"right", right}, {"engines", engines}, {"reply", to_json(reply)}});
  }
  for (const auto& [reason, engines] : disagreement.abstentions) {
    object["abstentions"].push_back({{"engines", engines}, {"reason", reason}});
  }
  return object;
}

Json speed_json(const Speed& speed) {
  Json object{{"ranked", speed.ranked}};
  if (speed.nodes_per_second) {
    object["nodes_per_second"] = *speed.nodes_per_second;
    object["round_trip_seconds"] = speed.round_trip;
  } else {
    object["untimed"] = speed.untimed;
  }
  if (speed.requests_per_second) object["requests_per_second"] = *speed.requests_per_second;
  return object;
}

}  // namespace

Json to_json(const Comparison& comparison) {
  Json object{{"command", "compare"}, {"verdict", verdict(comparison)}};
  object.update(to_json(std::span(comparison.reports)));
  object["disagreements"] = Json::array();
  for (const Disagreement& disagreement : comparison.disagreements) {
    object["disagreements"].push_back(disagreement_json(disagreement));
  }
  const Timings& timings = comparison.timings;
  for (std::size_t engine = 0; engine < timings.speeds.size(); ++engine) {
    object["engines"][engine]["speed"] = speed_json(timings.speeds[engine]);
  }
  if (!timings.question.steps.empty()) object["timed"] = to_json(timings.question);
  return object;
}

}  // namespace gridlaw
