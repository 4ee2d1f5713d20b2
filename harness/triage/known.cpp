#include "harness/triage/known.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "harness/case/case_json.hpp"
#include "harness/support/errors.hpp"
#include "harness/support/text.hpp"

namespace gridlaw {
namespace {

constexpr int known_format = 1;

KnownFinding read_entry(const Json& object) {
  require_keys(object, {"law", "invariant", "note", "when", "case"});
  const auto text = [&](const char* key) {
    const Json& value = member(object, key);
    return at_place(key, [&] { return as_string(value); });
  };
  const Json& script = member(object, "case");
  KnownFinding entry{text("law"), object.contains("note") ? text("note") : "",
                     at_place("case", [&] { return case_from_json(script); }),
                     object.contains("invariant") &&
                         at_place("invariant", [&] { return as_boolean(object["invariant"]); })};
  if (!object.contains("when")) return entry;
  at_place("when", [&] {
    entry.when.emplace();
    for (const Json& name : as_array(object["when"])) entry.when->push_back(as_string(name));
  });
  return entry;
}

}  // namespace

std::vector<KnownFinding> parse_known(std::string_view text) {
  const Json document = parse_json(text);
  require_format(document, known_format);
  if (document.contains("steps")) {
    throw InputError("this is a case, not a list of known findings; --write-known makes one");
  }
  require_keys(document, {"format", "note", "known"});
  const Json& list = member(document, "known");
  at_place("known", [&] { as_array(list); });
  std::vector<KnownFinding> entries;
  for (const Json& entry : list) {
    entries.push_back(
        at_place(fmt::format("entry {}", entries.size() + 1), [&] { return read_entry(entry); }));
  }
  return entries;
}

std::string format_known(std::span<const KnownFinding> entries) {
  Json list = Json::array();
  for (const KnownFinding& entry : entries) {
    Json& object = list.emplace_back(Json{{"law", entry.law}});
    if (entry.is_authors) object["invariant"] = true;
    if (!entry.note.empty()) object["note"] = entry.note;
    if (entry.when) object["when"] = *entry.when;
    object["case"] = to_json(entry.script);
  }
  return format_json({{"format", known_format}, {"known", std::move(list)}});
}

bool has_spread(Trial& trial, const KnownFinding& entry, std::span<const KnownFinding> all,
                const Failure& failure) {
  const bool is_alone = std::ranges::count(all, entry.law, &KnownFinding::law) == 1;
  const Conditions held = conditions_of(trial.offer(), failure.script);
  const auto is_needed = [&](const Condition& condition) {
    // Shrinking leaves no line that the fault could do without, unless it was avoiding another.
    return entry.when ? std::ranges::count(*entry.when, condition.name) > 0
                      : is_alone && condition.name.starts_with("lines>=");
  };
  if (std::ranges::none_of(held, is_needed) || is_death(failure.reply().answer) ||
      failure.violation.law->kind == Law::Kind::authors)
    return false;
  return std::ranges::count_if(explain(trial, failure).bounds, is_needed) <
         std::ranges::count_if(held, is_needed);
}

std::string describe(const KnownFinding& entry, std::size_t number) {
  return printable(fmt::format("entry {} ({}){}{}", number, entry.law,
                               entry.note.empty() ? "" : ": ", entry.note));
}

std::vector<KnownFinding> as_known(std::span<const Finding> findings,
                                   std::span<const KnownFinding> earlier) {
  std::vector<KnownFinding> entries;
  const auto add = [&](const Evidence& evidence, const std::string& diagnosis) {
    const Json script = to_json(evidence.script);
    const auto old = std::ranges::find_if(
        earlier, [&](const KnownFinding& entry) { return to_json(entry.script) == script; });
    entries.push_back({std::string(evidence.law->name),
                       old != earlier.end() ? old->note : diagnosis, evidence.script,
                       evidence.law->kind == Law::Kind::authors, std::vector<std::string>()});
    for (const Condition& need : evidence.explanation.needs) {
      if (has_condition(evidence.explanation.bounds, need.name))
        entries.back().when->push_back(need.name);
    }
  };
  for (const Finding& finding : findings) {
    add(finding, finding.diagnosis());
    for (const Evidence& variant : finding.variants) add(variant, finding.diagnosis());
  }
  return entries;
}

}  // namespace gridlaw
