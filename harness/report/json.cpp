#include "harness/report/json.hpp"

#include "harness/case/case_json.hpp"

namespace gridlaw {
namespace {

Json lines_json(const LineRange& lines) {
  return {{"file", lines.file}, {"first", lines.first}, {"last", lines.last}};
}

void write_evidence(Json& object, const Report& report, const Finding& finding,
                    const Evidence& evidence) {
  object["detail"] = evidence.detail;
  object["case"] = to_json(evidence.script);
  object["expected"] = to_json(evidence.expected);
  object["got"] = to_json(evidence.got);
  if (const std::string sentence = evidence.explanation.sentence(); !sentence.empty())
    object["explanation"] = sentence;
  for (const Condition& need : evidence.explanation.needs) object["when"].push_back(need.name);
  for (const LineRange& lines : evidence.suspects.lines)
    object["lines"].push_back(lines_json(lines));
  if (!evidence.output.empty()) object["output"] = evidence.output;
  if (evidence.file.empty()) return;
  object["file"] = evidence.file;
  object["replay"] = report.replay_command(finding, evidence);
}

Json finding_json(const Report& report, const Finding& finding) {
  Json object{{"law", finding.law->name},
              {"severity", to_text(finding.severity)},
              {"clause", finding.law->clause},
              {"sentence", finding.law->sentence}};
  if (finding.mutant != nullptr) {
    object["diagnosis"] = finding.diagnosis();
    object["mutant"] = finding.mutant->name;
  }
  if (!finding.declaration.empty()) object["declaration"] = finding.declaration;
  object["known"] = finding.known;
  object["flaky"] = finding.flaky;
  object["shrunk"] = finding.shrunk;
  object["sightings"] = finding.sightings;
  write_evidence(object, report, finding, finding);
  for (const Evidence& variant : finding.variants) {
    Json other{{"law", variant.law->name}};
    write_evidence(other, report, finding, variant);
    object["variants"].push_back(std::move(other));
  }
  return object;
}

const char* status_text(Report::LawResult::Status status) {
  using Status = Report::LawResult::Status;
  return status == Status::passed ? "passed" : status == Status::failed ? "failed" : "not-offered";
}

void write_campaign(Json& object, const Report& report) {
  Json& crashes = object["crashes"] = Json::array();
  for (const Crash& crash : report.crashes) {
    crashes.push_back({{"target", crash.target},
                       {"summary", crash.summary},
                       {"input", crash.input},
                       {"file", crash.file},
                       {"output", crash.output},
                       {"replay", crash.replay}});
  }
  Json& coverage = object["coverage"] = Json::array();
  for (const CoveragePoint& point : report.coverage) coverage.push_back(to_json(point));
}

}  // namespace

Json to_json(const CoveragePoint& point) {
  return {{"target", point.target},
          {"seconds", point.seconds},
          {"cpu_seconds", point.cpu_seconds},
          {"runs", point.runs},
          {"edges", point.edges},
          {"features", point.features},
          {"situations", point.situations}};
}

Json to_json(const Report& report) {
  Json object{{"command", report.command},
              {"engine", report.engine},
              {"name", report.profile.name},
              {"rules", rules_text(report.profile)}};
  if (report.seed) object["seed"] = *report.seed;
  object["verdict"] = report.verdict();
  if (!report.caveat.empty()) object["caveat"] = report.caveat;
  object["exit_code"] = static_cast<int>(report.exit_code());
  object["strict"] = report.strict;
  object["partial"] = report.partial;
  if (!report.error.empty()) object["error"] = report.error;
  if (!report.error_output.empty()) object["output"] = report.error_output;
  object["cases"] = report.cases;
  object["steps"] = report.steps;
  object["skipped"] = report.skipped;
  if (!report.exhaustive.empty()) object["exhaustive"] = report.exhaustive;

  Json findings = Json::array();
  for (const Finding& finding : report.findings) findings.push_back(finding_json(report, finding));
  object["findings"] = std::move(findings);
  object["fixed"] = report.fixed;
  if (!report.skipped_laws.empty()) object["skipped_laws"] = report.skipped_laws;
  object["notes"] = report.notes;
  for (const LineRange& lines : report.idle_lines)
    object["idle_lines"].push_back(lines_json(lines));
  Json laws = Json::array();
  for (const Report::LawResult& result : report.laws) {
    laws.push_back({{"law", result.law->name},
                    {"status", status_text(result.status())},
                    {"checked", result.checked},
                    {"broken", result.broken}});
  }
  object["laws"] = std::move(laws);
  Json situations = Json::object();
  for (const auto& [situation, reached] : report.situations)
    situations[std::string(situation->name)] = reached;
  object["situations"] = std::move(situations);
  if (report.command == "fuzz") write_campaign(object, report);
  return object;
}

Json to_json(std::span<const Report> reports) {
  if (reports.size() == 1) return to_json(reports.front());
  Json engines = Json::array();
  Json findings = Json::array();
  std::uint64_t steps = 0;
  for (const Report& report : reports) {
    engines.push_back(to_json(report));
    steps += report.steps;
    for (Json finding : engines.back()["findings"]) {
      finding["engine"] = report.engine;
      findings.push_back(std::move(finding));
    }
  }
  return {{"exit_code", static_cast<int>(exit_code(reports))},
          {"steps", steps},
          {"findings", std::move(findings)},
          {"engines", std::move(engines)}};
}

}  // namespace gridlaw
