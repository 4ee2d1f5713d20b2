#include "harness/report/html/findings.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "harness/report/html/boards.hpp"
#include "harness/report/scene.hpp"
#include "harness/support/text.hpp"

namespace gridlaw::html {
namespace {

/// A case that could not be shrunk may have thousands.
constexpr std::size_t most_steps_shown = 40;
/// How far off the board a piece is still drawn.
constexpr int margin = 6;

Picture before_picture(std::string title, const Scene& scene) {
  Picture picture = picture_of(std::move(title), scene.before, scene.rules);
  for (const Cell cell : scene.piece) {
    if (cell.row < -margin || cell.row >= scene.rules.rows() + margin || cell.col < -margin ||
        cell.col >= scene.rules.cols() + margin) {
      continue;
    }
    const auto under = picture.cells.find(cell);
    const bool free = under != picture.cells.end() && under->second == Mark::empty;
    picture.over[cell] = free ? Mark::piece : Mark::blocked;
  }
  return picture;
}

/// The right board after a step, with the cells that its clear took.
Picture after_picture(std::string title, const RawBoard& after, const Scene& scene, Verb verb) {
  Picture picture = picture_of(std::move(title), after, scene.rules);
  if (verb == Verb::undo || after == scene.before) return picture;
  const Picture before = before_picture({}, scene);
  for (auto& [cell, mark] : picture.cells) {
    const bool was_there = before.over.contains(cell) || before.cells.at(cell) == Mark::full;
    if (was_there && mark == Mark::empty) mark = Mark::cleared;
  }
  return picture;
}

/// Marks over `picture` where the cells of `got` are not those of `right`.
void mark_differences(Picture& picture, const Picture& got, const Picture& right) {
  for (const auto& [cell, mark] : got.cells) {
    const auto wanted = right.cells.find(cell);
    if (wanted == right.cells.end()) {
      picture.over[cell] = Mark::extra;
    } else if (wanted->second != mark) {
      picture.over[cell] = mark == Mark::full ? Mark::extra : Mark::missing;
    }
  }
}

std::vector<Picture> failure_pictures(const Evidence& evidence, const Scene& scene) {
  std::vector<Picture> pictures{before_picture("Before", scene)};
  if (!scene.before.regular()) return pictures;
  const auto [subject, expected, got] = contrast_of(evidence);
  if (subject == "board" && expected == scene.before &&
      (got == expected || is_death(evidence.got.answer))) {
    return {before_picture("Board", scene)};
  }
  const std::string of = subject == "board" ? "" : " " + subject;
  const Picture right = picture_of({}, expected, scene.rules);
  const auto with_anchors = [&](const std::string& title, const RawBoard& anchors) {
    Picture picture = picture_of(title, scene.before, scene.rules);
    for (const auto& [cell, mark] : picture_of({}, anchors, scene.rules).cells) {
      if (mark == Mark::full) picture.over[cell] = Mark::anchor;
    }
    return picture;
  };
  const bool anchors = subject == "anchors";
  const Verb verb = evidence.script.steps.back().verb;
  pictures.push_back(anchors ? with_anchors("Expected" + of, expected)
                             : after_picture("Expected" + of, expected, scene, verb));
  if (is_death(evidence.got.answer)) return pictures;
  const std::string title = expected == got ? "Got (the same)" : "Got" + of;
  pictures.push_back(anchors ? with_anchors(title, got) : picture_of(title, got, scene.rules));
  mark_differences(pictures.back(), picture_of({}, got, scene.rules), right);
  return pictures;
}

void add_shapes(Node facts, std::string_view name, const std::vector<RawShape>& shapes) {
  if (shapes.empty()) return;
  const Node fact = facts.add("div");
  fact.add("dt", name);
  const Node row = fact.add("dd.shapes");
  for (const RawShape& shape : shapes) add_shape(row, shape);
}

void add_reply(Node facts, std::string_view name, const std::string& text) {
  const Node fact = facts.add("div");
  fact.add("dt", name);
  fact.add("dd").add("code", text);
}

void add_screenshot(Node frame, const Step& step) {
  if (!step.seen || !step.seen->remarks || step.seen->remarks->picture.empty()) return;
  // Browsers tell a PNG from a JPEG by its bytes.
  frame.add("img.screenshot")
      .set("alt", "The page after this step")
      .set("src", "data:image/jpeg;base64," + step.seen->remarks->picture);
}

void add_frame(Node frame, const Evidence& evidence, std::span<const Scene> scenes, std::size_t i) {
  const Step& step = evidence.script.steps[i];
  const Scene& scene = scenes[i];
  const bool last = i + 1 == scenes.size();
  const Node facts = frame.add("dl.facts");
  add_reply(facts, i > 0 ? fmt::format("Step {}", i) : "Start",
            scene.action + (scene.remark.empty() ? "" : ": " + scene.remark));
  if (const std::string& error = evidence.got.error;
      last && (answers_differ(evidence) || !error.empty())) {
    add_reply(facts, "Expected", reply_text(evidence.expected, evidence.got));
    add_reply(facts, "Got",
              reply_text(evidence.got, evidence.expected) + (error.empty() ? "" : ": " + error));
  } else if (!last && step.expect && step.expect->answer) {
    add_reply(facts, "Expected", std::string(to_text(*step.expect->answer)));
  }
  if (step.verb == Verb::moves) add_shapes(facts, "Piece", {step.shape});
  if (step.verb == Verb::perft) add_shapes(facts, "Pieces", step.shapes);
  add_shapes(facts, "Tray", step.verb == Verb::tray ? step.shapes : scene.tray);

  if (last) {
    add_pictures(frame, failure_pictures(evidence, scene));
    return add_screenshot(frame, step);
  }
  const bool changes = !step.setup && step.expect && step.expect->board && scene.before.regular();
  std::vector<Picture> pictures{before_picture(changes ? "Before" : "Board", scene)};
  if (changes) pictures.push_back(after_picture("After", *step.expect->board, scene, step.verb));
  add_pictures(frame, pictures);
  add_screenshot(frame, step);
}

/// A frame for each step. The script shows one at a time, the failing one first.
void add_steps(Node parent, const Evidence& evidence) {
  const std::vector<Scene> scenes = scenes_of(evidence.script);
  const std::size_t first =
      scenes.size() == 2 ? 1 : scenes.size() - std::min(scenes.size(), most_steps_shown);
  const Node steps = parent.add("div.steps");
  if (first > 1) steps.add("p.caption", counted(first - 1, "earlier step") + " left out.");
  for (std::size_t i = first; i < scenes.size(); ++i) {
    const Node frame = steps.add("div.frame").set("data-step", std::to_string(i));
    add_frame(frame.set("data-verb", to_text(evidence.script.steps[i].verb)), evidence, scenes, i);
  }
}

void add_command(Node parent, const std::string& command) {
  if (!command.empty()) parent.add("div.command").add("code", command);
}

void add_evidence(Node parent, const Report& report, const Finding& finding,
                  const Evidence& evidence) {
  if (&evidence != &finding) parent.add("p.detail").prose(evidence.detail);
  add_steps(parent, evidence);
  if (const std::string caption = suspects_caption(evidence); !caption.empty()) {
    const Node places = parent.add("p", caption);
    for (const LineRange& lines : evidence.suspects.lines)
      places.text(" ").add("code", lines.text());
  }
  add_output(parent, "The engine printed", evidence.output);
  add_command(parent, report.replay_command(finding, evidence));
}

}  // namespace

Node add_finding_card(Node parent, const Report& report, const Finding& finding,
                      std::size_t number) {
  const Node card =
      parent.add(report.fails(finding) ? "article.card.finding.bad" : "article.card.finding.odd");
  const Node head = card.add("header");
  head.add("span.number", std::to_string(number));
  head.add("h3", finding.law->name);
  head.add("span.tag.strong", fmt::format("{} finding", to_text(finding.severity)));
  if (finding.known) head.add("span.tag", "known");
  if (finding.flaky) head.add("span.tag", "flaky: not seen again on a fresh engine");
  if (!report.fails(finding)) head.add("span.tag", "does not fail the run");
  head.add("span.seen", finding.sightings > 0 ? "seen " + counted(finding.sightings, "time")
                                              : "seen in a saved case");
  card.add("p.headline").prose(finding.detail);
  if (const std::string sentence = finding.explanation.sentence(); !sentence.empty())
    card.add("p.explanation", sentence);
  if (finding.mutant != nullptr) card.add("p.diagnosis").prose(finding.diagnosis());
  if (!finding.declaration.empty())
    card.add("p", "If that is how your game is meant to be, declare ")
        .add("code", finding.declaration);
  card.add("p.law", "The rule: ").prose(finding.law->sentence);
  return card;
}

void add_case(Node card, const Report& report, const Finding& finding) {
  add_evidence(card, report, finding, finding);
  for (const Evidence& variant : finding.variants) {
    const Node other = card.add("details");
    other.add("summary", fmt::format("Probably the same fault, as {}", variant.law->name));
    add_evidence(other, report, finding, variant);
  }
}

void add_crash(Node parent, const Crash& crash) {
  const Node card = parent.add("article.card.finding.bad");
  const Node head = card.add("header");
  head.add("h3", crash.target);
  head.add("span.tag.strong", "crash");
  card.add("p.headline", crash.summary);
  card.add("p", crash.input.empty() ? "The input is empty." : "The smallest input found:");
  if (!crash.input.empty()) card.add("pre", crash.input);
  add_output(card, "The sanitizer's report", crash.output);
  add_command(card, crash.replay);
}

void add_output(Node parent, std::string_view heading, std::string_view output) {
  if (output.empty()) return;
  const Node folded = parent.add("details");
  folded.add("summary", heading);
  folded.add("pre", output);
}

}  // namespace gridlaw::html
