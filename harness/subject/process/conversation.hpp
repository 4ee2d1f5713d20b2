#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "harness/case/case.hpp"
#include "harness/subject/process/child.hpp"
#include "harness/support/tail.hpp"

namespace gridlaw {

/// Requests to one engine process and its replies, sorted from whatever else it prints.
class Conversation {
 public:
  struct Heard {
    enum class What { reply, end, silence };

    What what;
    std::string_view reply;  ///< From the marker on. Lasts until the next listen().
  };

  Conversation(const std::vector<std::string>& command, const std::string& directory)
      : child_(command, directory) {}

  /// Queues a request, and returns its id.
  std::uint64_t say(std::string_view request);

  std::uint64_t next_id() const { return last_id_ + 1; }

  /// The next reply. Throws EngineError for one past the limit on length.
  Heard listen(Duration patience);

  /// Ends its input, and tells whether a reply then comes at once, as one left in a buffer does.
  bool replies_at_end_of_input();

  /// Ends its input and lets it finish, so that it can write its coverage or profile.
  void part();

  /// After Heard::What::end: "exited with status 1".
  std::string how_it_ended();

  /// After Heard::What::end: what it said, if it gave up through no fault of the game. Printable.
  std::optional<std::string> reason_for_giving_up();

  /// The last of its other printing: standard output, then standard error. Printable.
  std::string output();

 private:
  std::optional<std::string_view> next_reply();
  void shed_endless_line();
  [[noreturn]] void refuse_long_reply();

  Child child_;
  std::uint64_t last_id_ = 0;
  std::string incoming_;
  std::size_t consumed_ = 0;
  std::size_t scanned_ = 0;  ///< No newline lies between consumed_ and here.
  Tail printed_;
  Tail errors_;
};

}  // namespace gridlaw
