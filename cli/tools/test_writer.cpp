// Writes a finding as a test for the author's own runner.
#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "cli/engines.hpp"
#include "cli/output.hpp"
#include "cli/tools/tools.hpp"
#include "harness/case/case_file.hpp"
#include "harness/case/case_json.hpp"
#include "harness/case/protocol.hpp"
#include "harness/search/replay.hpp"
#include "harness/subject/lending.hpp"
#include "harness/support/files.hpp"
#include "properties/rulebook.hpp"

namespace gridlaw::cli {
namespace {

namespace fs = std::filesystem;

/// Every value is filled in as JSON, whose strings and lists both languages read as their own.
struct Runner {
  std::vector<std::string_view> adapters;  ///< By their extension.
  std::string_view file_name;
  std::string_view command;
  std::string_view test;
  std::string_view request;
  std::string_view equal;
  std::string_view sorted_equal;
  std::string_view unequal;
};

const std::vector<Runner>& runners() {
  static const std::vector<Runner> all{
      {{".js", ".mjs", ".cjs"},
       "{}.test.mjs",
       "node --test {}",
       R"(// Plays one case through the game's adapter. Rows and columns count from 0 at the top left.
import assert from 'node:assert/strict';
import test from 'node:test';
import {{ fileURLToPath, pathToFileURL }} from 'node:url';

const adapter = fileURLToPath(new URL('.', import.meta.url)) + {adapter};
const ask = await new Promise((resolve, reject) => {{
  globalThis.gridlawTest = resolve;
  import(pathToFileURL(adapter)).catch(reject);
}});

test({title}, async () => {{
  let reply;
{steps}{check}}});
)",
       "  reply = await ask({});\n",
       "  assert.deepEqual(reply.{key}.split('/'), {value});\n",
       "  assert.deepEqual(reply.{key}.split('{separator}').sort(), {value});\n",
       "  assert.notEqual(reply.{key}, {value}, reply.error);\n"},
      {{".py"},
       "test_{}.py",
       "python3 {}",
       R"("""Plays one case through the game's adapter. Rows and columns count from 0 at the top left."""
import builtins
import runpy
import sys
import unittest
from pathlib import Path
from unittest import mock

ADAPTER = Path(__file__).parent / {adapter}


class Finding(unittest.TestCase):
    def test_the_rule_holds(self):
        {title}
        sys.path.insert(0, str(ADAPTER.parent))
        with mock.patch.object(builtins, "gridlaw_test", create=True) as serve:
            runpy.run_path(str(ADAPTER), run_name="__main__")
        [ask] = serve.call_args.args
{steps}{check}

if __name__ == "__main__":
    unittest.main()
)",
       "        reply = ask({})\n",
       "        self.assertEqual(reply[\"{key}\"].split(\"/\"), {value})\n",
       "        self.assertEqual(sorted(reply[\"{key}\"].split(\"{separator}\")), {value})\n",
       "        self.assertNotEqual(reply.get(\"{key}\"), {value}, reply.get(\"error\"))\n"}};
  return all;
}

/// Takes down what an engine would be sent, with the pieces that it is lent.
class Scribe final : public Subject {
 public:
  Scribe(Profile profile, std::vector<Step>& steps) : profile_(std::move(profile)), steps_(steps) {}

  const Profile& profile() const override { return profile_; }
  void restart() override {}
  std::size_t run(std::span<const Case> cases, std::span<Transcript> transcripts) override {
    steps_ = cases.front().steps;
    transcripts.front().resize(steps_.size());
    return 1;
  }

 private:
  Profile profile_;
  std::vector<Step>& steps_;
};

std::string literal(const Json& value) {
  return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

/// A key of a reply as the protocol spells it, in parts. Empty if the reply lacks it.
std::vector<std::string> parts_of(const Reply& reply, std::string_view key) {
  std::vector<std::string> parts;
  if (key == "board" || key == "shows") return (key == "board" ? reply.board : *reply.shows).rows();
  if (key == "answer") return {std::string(to_text(reply.answer))};
  if (key == "anchors") {
    for (const auto [row, col] : *reply.anchors) parts.push_back(fmt::format("{},{}", row, col));
  } else if (key == "tray") {
    for (const RawShape& piece : reply.tray.value_or(std::vector<RawShape>()))
      parts.push_back(piece.text());
  } else {
    return {to_json(reply)[std::string(key)].dump()};
  }
  return parts.empty() ? std::vector<std::string>{"-"} : parts;
}

std::string check_of(const Runner& runner, const Finding& finding) {
  const auto line = [](std::string_view form, std::string_view key, const Json& value) {
    return fmt::format(fmt::runtime(form), fmt::arg("key", key), fmt::arg("value", literal(value)),
                       fmt::arg("separator", key == "tray" ? '|' : ';'));
  };
  const Reply& got = finding.got;
  if (is_death(got.answer)) return {};  // It is enough that the test ends.
  if (finding.law->kind == Law::Kind::authors)
    return line(runner.unequal, "broken", finding.law->name);
  if (got.answer == Answer::threw) return line(runner.unequal, "answer", "threw");
  if (const char* differing = difference(finding.script.steps.back().verb, finding.expected, got)) {
    const std::string_view key = differing;
    std::vector<std::string> parts = parts_of(finding.expected, key);
    if (key != "tray" && key != "anchors") return line(runner.equal, key, parts);
    std::ranges::sort(parts);
    return line(runner.sorted_equal, key, parts);
  }
  // The rules allow many replies here, so the test can only refuse the one that was wrong.
  if (got.shape) return line(runner.unequal, "at", fmt::format("{},{}", got.at->row, got.at->col));
  if (finding.detail.find("score") == std::string::npos)
    return line(runner.unequal, "tray", join(parts_of(got, "tray"), "|"));
  const char* key = got.score ? "score" : "points";
  return line(runner.unequal, key, parts_of(got, key).front());
}

ExitCode run_unit_test(const Arguments& arguments) {
  const fs::path adapter = arguments.text("--engine").value_or("");
  const auto runner = std::ranges::find_if(runners(), [&](const Runner& each) {
    return std::ranges::count(each.adapters, adapter.extension().string()) > 0;
  });
  if (std::error_code ignored; runner == runners().end() || !fs::is_regular_file(adapter, ignored))
    throw InputError("--engine must name an adapter file in JavaScript or Python");
  const fs::path file = arguments.operands.front();
  std::string name = file.stem().string();
  std::ranges::replace(name, '-', '_');
  const fs::path out =
      arguments.text("--to").value_or(fmt::format(fmt::runtime(runner->file_name), name));
  if (std::error_code ignored; fs::exists(out, ignored))
    throw InputError(excerpt(out.string()) + " exists already; --to names another file");

  const std::vector<WrittenCase> cases{{file, read_case(file)}};
  const Report report = replay(rulebook(), name_engine(adapter, arguments).make,
                               laws_named(rulebook()), cases, {}, timeout_of(arguments));
  if (!report.error.empty()) throw EngineError(report.error, report.error_output);
  if (report.findings.empty())
    throw InputError(excerpt(file.string()) + " does not fail on this engine");
  if (!report.profile.traces)
    throw InputError(
        "the adapter's copy of the gridlaw library is too old; `gridlaw init` writes the current "
        "one");
  const Finding& finding = report.findings.back();

  std::vector<Step> sent;
  lending_pieces(std::make_unique<Scribe>(report.profile, sent))->run_one(finding.script);
  std::string steps;
  for (const Step& step : sent) {
    std::string request;
    protocol::append_request(request, step);
    steps += fmt::format(fmt::runtime(runner->request), literal(request));
  }
  const fs::path from_test = fs::relative(adapter, fs::absolute(out).parent_path());
  write_file(
      out, fmt::format(fmt::runtime(runner->test), fmt::arg("adapter", literal(from_test.string())),
                       fmt::arg("title", literal(finding.law->sentence)), fmt::arg("steps", steps),
                       fmt::arg("check", check_of(*runner, finding))));
  const std::string command = fmt::format(fmt::runtime(runner->command), shell_quote(out.string()));
  print(arguments,
        printable("Wrote " + out.string() + ". It fails until the fault is mended: " + command) +
            "\n");
  write_json(arguments, {{"file", out.string()}, {"run", command}});
  return ExitCode::passed;
}

}  // namespace

Command unit_test_command() {
  return {
      "unit-test",
      "Write a finding as a test for node:test or unittest, which needs no gridlaw command",
      {"FILE", "The finding's case file", 1, 1},
      Flags{{"--engine", "ENGINE", "The adapter file, in JavaScript or Python"},
            {"--to", "FILE", "Where to write the test (default: here, named after the finding)"},
            {"--timeout", "TIME", "How long to wait for each reply (default 5s)"}},
      run_unit_test};
}

}  // namespace gridlaw::cli
