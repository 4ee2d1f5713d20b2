// The page as a whole: the verdict first, then its sections.
#include <fmt/format.h>

#include <algorithm>
#include <sstream>

#include "harness/report/html.hpp"
#include "harness/report/html/boards.hpp"
#include "harness/report/html/charts.hpp"
#include "harness/report/html/sections.hpp"
#include "harness/report/summary.hpp"
#include "harness/support/embedded.hpp"
#include "harness/support/text.hpp"

namespace gridlaw {

/// page.css, then page.js.
std::span<const EmbeddedFile> page_files();

namespace html {
namespace {

/// Should text ever become markup after all, it can still load and send nothing.
constexpr std::string_view policy =
    "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:; "
    "base-uri 'none'; form-action 'none'";

void add_figure(Node list, std::string_view name, const std::string& figure) {
  const Node entry = list.add("div");
  entry.add("dt", name);
  entry.add("dd", figure);
}

void add_figures(Node header, std::span<const Report> reports) {
  std::uint64_t steps = 0;
  std::uint64_t cases = 0;
  for (const Report& report : reports) {
    steps += report.steps;
    cases += report.cases;
  }
  if (steps == 0) return;
  const Node list = header.add("dl.figures");
  add_figure(list, "steps checked", with_commas(steps));
  add_figure(list, "cases", with_commas(cases));

  std::size_t judged = 0;
  std::size_t held = 0;
  for (const Law* law : laws_compared(reports)) {
    const auto any = [&](std::string_view word) {
      return std::ranges::any_of(reports,
                                 [&](const Report& r) { return standing(r, law) == word; });
    };
    const bool broken = any("failed") || any("tolerated");
    judged += broken || any("passed") ? 1 : 0;
    held += !broken && any("passed") ? 1 : 0;
  }
  if (judged == 0) return;
  add_figure(list, reports.size() > 1 ? "laws held by all" : "laws held",
             fmt::format("{} of {}", held, judged));
  const auto& situations = reports.front().situations;
  if (reports.size() > 1 || situations.empty()) return;
  const auto missed = std::ranges::count(situations, 0U, &Report::SituationResult::reached);
  add_figure(list, "situations reached",
             fmt::format("{} of {}", std::ssize(situations) - missed, situations.size()));
}

void add_verdict(Node body, std::span<const Report> reports, std::string_view verdict) {
  const ExitCode code = exit_code(reports);
  const Report& first = reports.front();
  const Node header = body.add(code == ExitCode::passed     ? "header.top.good"
                               : code == ExitCode::findings ? "header.top.bad"
                                                            : "header.top.odd")
                          .add("div.page");
  const Node banner = header.add("div.verdict");
  add_emblem(banner, code == ExitCode::passed     ? "...../....#/...#./#.#../.#..."
                     : code == ExitCode::findings ? "#...#/.#.#./..#../.#.#./#...#"
                                                  : "..#../..#../..#../...../..#..");
  const Node words = banner.add("div");
  const Node heading = words.add("h1");
  const std::size_t colon = std::min(verdict.find(':'), verdict.size());
  heading.add("span.word", verdict.substr(0, colon));
  heading.text(verdict.substr(colon));

  if (reports.size() == 1 && code == ExitCode::passed && !first.caveat.empty())
    heading.text(", but " + first.caveat);

  const Node run = words.add("p.run");
  run.add("span", "gridlaw " + first.command);
  if (reports.size() == 1) {
    run.add("span").add("code", first.engine);
    const std::string& name = first.profile.name;
    if (!name.empty() && name != first.engine) run.add("span", name);
    if (!name.empty()) run.add("span", rules_text(first.profile));
  }
  if (first.seed) run.add("span", fmt::format("seed {}", *first.seed));
  if (first.strict && reports.size() == 1) run.add("span", "strict");
  add_figures(header, reports);
}

void add_coverage_section(Node parent, const Report& report) {
  if (report.coverage.empty()) return;
  add_coverage(parent.section("Coverage over time",
                              "A line that still climbs at its end says that a longer campaign "
                              "would try something new."),
               report.coverage);
}

/// A fold under each engine's label, for what `add` makes of its report.
template <class Has>
void for_each_engine(Node parent, std::span<const Report> reports, Has has,
                     void (*add)(Node, const Report&), bool open = true) {
  for (std::size_t engine = 0; engine < reports.size(); ++engine) {
    if (!has(reports[engine])) continue;
    const Node fold = parent.add("details.of-engine");
    if (open) fold.set("open", "");
    add_engine_label(fold.add("summary"), reports, engine);
    add(fold, reports[engine]);
  }
}

void add_many(Node main, std::span<const Report> reports,
              const std::function<void(Node)>& add_results) {
  const auto has_error = [](const Report& report) { return !report.error.empty(); };
  const auto has_findings = [](const Report& report) {
    return !report.findings.empty() || !report.crashes.empty();
  };
  const auto has_situations = [](const Report& report) { return !report.situations.empty(); };

  add_engines(main, reports);
  for_each_engine(main, reports, has_error, add_error);
  if (add_results) {
    add_results(main);
  } else {
    for_each_engine(main, reports, has_findings, add_findings);
  }
  for (const Report& report : reports) add_coverage_section(main, report);
  add_matrix(main, reports);
  if (std::ranges::any_of(reports, has_situations)) {
    for_each_engine(add_situations_section(main), reports, has_situations, add_situations, false);
  }
  if (std::ranges::any_of(reports, has_notes)) {
    for_each_engine(main.section("Notes"), reports, has_notes, add_notes);
  }
}

void add_one(Node main, const Report& report) {
  add_error(main, report);
  add_findings(main, report);
  add_coverage_section(main, report);
  if (has_notes(report)) add_notes(main.section("Notes"), report);
  if (!report.situations.empty()) add_situations(add_situations_section(main), report);
  add_laws(main, report);
}

std::string markup(pugi::xml_node node) {
  std::ostringstream text;
  node.print(text, "", pugi::format_raw | pugi::format_no_empty_element_tags);
  return text.str();
}

}  // namespace

std::string page(std::span<const Report> reports, const std::string& verdict,
                 const std::function<void(Node)>& add_results) {
  pugi::xml_document document;
  const Node root(document);
  root.add("title", fmt::format("{} – gridlaw {}", verdict, reports.front().command));
  const Node body = root.add("div");
  add_verdict(body, reports, verdict);
  const Node main = body.add("main.page");
  if (reports.size() == 1) {
    add_one(main, reports.front());
  } else {
    add_many(main, reports, add_results);
  }
  add_marks(body);
  return fmt::format(R"(<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
{}
<style>
{}</style>
</head>
<body>
{}
<script type="module">
{}</script>
</body>
</html>
)",
                     policy, markup(document.first_child()), page_files()[0].text,
                     markup(document.last_child()), page_files()[1].text);
}

}  // namespace html

std::string html_page(std::span<const Report> reports) {
  return html::page(reports, reports.size() == 1 ? reports.front().verdict() : verdict(reports));
}

}  // namespace gridlaw
