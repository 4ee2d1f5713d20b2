// A line from an engine: refused with a cause, or fit for the laws, whatever it says.
// Its id, from 0, is the step of `conversation` that it answers.
#include <algorithm>

#include "fuzz/common/messages.hpp"
#include "fuzz/driver/target.hpp"
#include "harness/case/case_file.hpp"
#include "harness/case/hello.hpp"
#include "harness/case/protocol.hpp"
#include "properties/rulebook.hpp"

namespace gridlaw::fuzz {
namespace {

constexpr std::string_view conversation = R"({
  "format": 1, "rules": "2x3", "scoring": "1010", "board": ["#..", "..."], "steps": [
    {"do": "can", "shape": [[0, 0]], "at": [0, 0]},
    {"do": "moves", "shape": [[0, 0], [0, 1]]},
    {"do": "perft", "shapes": [[[0, 0]]]},
    {"do": "tray", "shapes": [[[0, 0]], [[0, 0], [0, 1]]]},
    {"do": "solve"},
    {"do": "play", "shape": [[0, 0]], "at": [1, 0]},
    {"do": "over"},
    {"do": "undo"},
    {"do": "hover", "shape": [[0, 0], [0, 1]], "at": [0, 1]},
    {"do": "drop"},
    {"do": "load", "board": ["#..", "..."]},
    {"do": "place", "shape": [[0, 0]], "at": [1, 0]},
    {"do": "clear"},
    {"do": "load", "ragged": true, "board": ["#..", "."]}]})";

void greeting(std::string_view body) {
  Profile hello;
  const auto greets = [&](std::string_view words) {
    try {
      return accepts([&] { hello = protocol::parse_hello(words); });
    } catch (const EngineError&) {
      return false;  // A misspelt key.
    }
  };
  if (greets(body)) {
    require(hello.verbs.has_any({Verb::can, Verb::play}), "an engine offers can or play");
    require(printable(hello.name) == hello.name, "an engine's name is printable");
    const std::string again = std::string(body) + " rules=7x31";
    require(greets(again) && hello.rules == std::vector{Rules(7, 31)},
            "the last of two keys counts");
  }
  if (std::vector<Shape> pieces; accepts([&] { pieces = protocol::parse_pieces(body); }))
    require(std::ranges::all_of(pieces, is_well_formed), "an engine's pieces are well-formed");
}

class Replies final : public Target {
 public:
  Replies() {
    ReferenceEngine reference;
    transcribe(reference, script_, right_);
    require(judge_.violations(script_, right_).empty(), "the reference's replies keep the laws");
  }

  bool run(Bytes input) override {
    const std::size_t start = protocol::find_reply(as_text(input));
    if (start == std::string_view::npos) return true;
    const std::string_view line = as_text(input).substr(start);
    std::string_view digits = line.substr(protocol::marker.size());
    const std::size_t id = parse_number<std::uint8_t>(take_until(digits, ' ')).value_or(0);
    std::string_view body;
    if (!accepts([&] { body = protocol::reply_body(line, id); })) return true;
    if (id < script_.steps.size()) {
      answer(id, body);
    } else {
      greeting(body);
    }
    return true;
  }

 private:
  void answer(std::size_t index, std::string_view body) {
    const Step& step = script_.steps[index];
    const Step& game = script_.steps[game_start(script_, index)];
    Reply reply;
    if (!accepts([&] { protocol::parse_reply(body, step.verb, game, reply); })) return;
    require(printable(reply.error) == reply.error, "what an engine threw is printable");

    Witness witness{up_to(script_, index), right_};
    witness.transcript.resize(index);
    witness.transcript.push_back(reply);
    for (const Violation& violation : judge_.violations(witness.script, witness.transcript))
      require(violation.step == index && !violation.detail.empty(), "a broken law says how");

    Witness alone{up_to(script_, 0), {reply}};
    const std::string written = encode(alone);
    alone = decode_witness(written);
    if (encode(alone) != written) fail("a reply is read as it was written", written);
  }

  const Case script_ = parse_case(conversation);
  Transcript right_;
  const Offer offer_{full_profile("any")};
  Judge judge_{rulebook(), offer_, laws_named(rulebook())};
};

}  // namespace

std::unique_ptr<Target> make_target(Arguments) { return std::make_unique<Replies>(); }

}  // namespace gridlaw::fuzz
