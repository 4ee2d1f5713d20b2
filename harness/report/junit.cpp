#include "harness/report/junit.hpp"

#include <algorithm>
#include <map>
#include <sstream>

#include <pugixml.hpp>

#include "harness/report/text.hpp"
#include "harness/support/text.hpp"

namespace gridlaw {
namespace {

void set(pugi::xml_node node, const char* attribute, std::string_view value) {
  node.append_attribute(attribute) = printable_lines(value).c_str();
}

pugi::xml_node add_test(pugi::xml_node suite, const Report& report, std::string_view name) {
  const pugi::xml_node test = suite.append_child("testcase");
  set(test, "name", name);
  set(test, "classname", report.engine);
  set(test, "time", "0");  // Schemas require one, and a report holds no timing.
  return test;
}

void add_outcome(pugi::xml_node test, const char* outcome, std::string_view message,
                 std::string_view body = {}) {
  const pugi::xml_node node = test.append_child(outcome);
  if (!message.empty()) set(node, "message", message);
  if (!body.empty()) node.text() = printable_lines(body).c_str();
}

void add_law(pugi::xml_node suite, const Report& report, const Report::LawResult& result) {
  const pugi::xml_node test = add_test(suite, report, result.law->name);
  std::string message;
  std::string failures;
  std::string others;
  for (const Finding& finding : report.findings) {
    if (finding.law != result.law) continue;
    (report.fails(finding) ? failures : others) += finding_text(report, finding, {});
    if (report.fails(finding) && message.empty())
      message = finding.mutant != nullptr ? finding.diagnosis() : finding.detail;
  }
  if (!failures.empty()) {
    add_outcome(test, "failure", message, failures);
  } else if (result.checked == 0) {
    add_outcome(test, "skipped", "nothing to judge");
  } else if (result.broken > 0) {
    add_outcome(test, "skipped",
                others.empty() ? "broken by a fault that is reported under another law"
                               : "broken, by a finding that does not fail the run");
  }
  if (!others.empty()) add_outcome(test, "system-out", {}, others);
}

void add_targets(pugi::xml_node suite, const Report& report) {
  std::map<std::string, std::vector<Crash>> targets;
  for (const CoveragePoint& point : report.coverage) targets[point.target];
  for (const Crash& crash : report.crashes) targets[crash.target].push_back(crash);
  for (const auto& [target, crashes] : targets) {
    const pugi::xml_node test = add_test(suite, report, "fuzz target " + target);
    std::string body;
    for (const Crash& crash : crashes) body += crash_text(crash, {});
    if (!crashes.empty()) add_outcome(test, "failure", crashes.front().summary, body);
  }
}

void add_counts(pugi::xml_node node) {
  node.append_attribute("tests") = node.select_nodes(".//testcase").size();
  node.append_attribute("failures") = node.select_nodes(".//failure").size();
  node.append_attribute("errors") = node.select_nodes(".//error").size();
  set(node, "time", "0");
}

}  // namespace

std::string junit_xml(std::span<const Report> reports) {
  pugi::xml_document document;
  pugi::xml_node root = document.append_child("testsuites");
  set(root, "name", "gridlaw");
  for (const Report& report : reports) {
    pugi::xml_node suite = root.append_child("testsuite");
    set(suite, "name", report.profile.name.empty() ? report.engine : report.profile.name);
    for (const Report::LawResult& result : report.laws) add_law(suite, report, result);
    // An author's invariant is listed only when it breaks.
    for (const Finding& finding : report.findings) {
      if (finding.law->kind == Law::Kind::authors) add_law(suite, report, {finding.law, 1, 1});
    }
    add_targets(suite, report);
    if (!report.error.empty() || report.partial) {
      const std::string cause =
          report.error.empty() ? "partial: the run was interrupted" : report.error;
      add_outcome(add_test(suite, report, "the run"), "error", cause, report.error_output);
    }
    add_counts(suite);
    // Jenkins's schema allows this on a suite, but not on the root.
    suite.append_attribute("skipped") = suite.select_nodes(".//skipped").size();
  }
  add_counts(root);
  std::ostringstream text;
  document.save(text, "  ");
  return text.str();
}

}  // namespace gridlaw
