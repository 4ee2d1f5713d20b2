#include "harness/subject/process/conversation.hpp"

#include <algorithm>

#include "harness/case/protocol.hpp"
#include "harness/support/errors.hpp"
#include "harness/support/interrupt.hpp"
#include "harness/support/limits.hpp"

namespace gridlaw {
namespace {

constexpr Duration time_to_exit(300);

}  // namespace

std::uint64_t Conversation::say(std::string_view request) {
  child_.send(std::to_string(++last_id_));
  child_.send(" ");
  child_.send(request);
  child_.send("\n");
  return last_id_;
}

std::optional<std::string_view> Conversation::next_reply() {
  for (std::size_t end = 0; (end = incoming_.find('\n', scanned_)) != std::string::npos;) {
    const std::string_view line = std::string_view(incoming_).substr(consumed_, end - consumed_);
    const std::size_t start = protocol::find_reply(line);
    if (start != std::string_view::npos && line.size() - start > limits::reply_bytes) {
      refuse_long_reply();
    }
    consumed_ = scanned_ = end + 1;
    if (start != 0) {
      printed_.add(line.substr(0, start));
      printed_.add("\n");
    }
    if (start != std::string_view::npos) return line.substr(start);
  }
  incoming_.erase(0, consumed_);
  consumed_ = 0;
  if (incoming_.size() > limits::reply_bytes) shed_endless_line();
  scanned_ = incoming_.size();
  return std::nullopt;
}

void Conversation::refuse_long_reply() {
  incoming_.clear();
  consumed_ = scanned_ = 0;
  throw EngineError("the engine broke the protocol: a reply is longer than the limit of 1 MiB",
                    output());
}

void Conversation::shed_endless_line() {
  const std::size_t start = protocol::find_reply(incoming_);
  if (start == 0) refuse_long_reply();
  // The end may be the first letters of a marker.
  const std::size_t printing = std::min(start, incoming_.size() - protocol::marker.size());
  printed_.add(std::string_view(incoming_).substr(0, printing));
  incoming_.erase(0, printing);
}

Conversation::Heard Conversation::listen(Duration patience) {
  if (const auto reply = next_reply()) return {Heard::What::reply, *reply};
  // Printing does not move the deadline, or a flood would never time out.
  for (const Clock::time_point deadline = Clock::now() + patience;;) {
    throw_if_interrupted();
    // Read once more after the deadline: it may be we who were kept waiting for a processor.
    const bool last_chance = Clock::now() >= deadline;
    const Child::Received received = child_.exchange();
    incoming_ += received.out;
    errors_.add(received.err);
    if (const auto reply = next_reply()) return {Heard::What::reply, *reply};
    if (received.ended) return {Heard::What::end, {}};
    if (last_chance) return {Heard::What::silence, {}};
  }
}

bool Conversation::replies_at_end_of_input() {
  child_.close_input();
  return listen(time_to_exit).what == Heard::What::reply;
}

void Conversation::part() {
  child_.close_input();
  child_.await_exit(time_to_exit);
}

std::string Conversation::how_it_ended() {
  const std::string end = child_.await_exit(time_to_exit).value_or("closed its standard output");
  const bool mid_reply =
      protocol::find_reply(std::string_view(incoming_).substr(consumed_)) != std::string::npos;
  return mid_reply ? end + " in the middle of a reply" : end;
}

std::optional<std::string> Conversation::reason_for_giving_up() {
  if (child_.await_exit(time_to_exit) != "exited with status 3") return std::nullopt;
  errors_.add(child_.read_errors());
  constexpr std::string_view opening = "\ngridlaw: ";
  const std::string said = "\n" + errors_.text();
  const std::size_t start = said.rfind(opening);
  if (start == std::string::npos) return std::nullopt;
  return printable_lines(said.substr(start + opening.size()));
}

std::string Conversation::output() {
  errors_.add(child_.read_errors());
  Tail printed = printed_;
  printed.add(std::string_view(incoming_).substr(consumed_));
  const std::string out = printed.text();
  const std::string err = errors_.text();
  return printable_lines(out + (out.empty() || err.empty() ? "" : "\n") + err);
}

}  // namespace gridlaw
