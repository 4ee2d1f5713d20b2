#pragma once

#include <algorithm>
#include <string>
#include <string_view>

namespace gridlaw {

/// The last few kilobytes of a stream, however much it carries.
class Tail {
 public:
  void add(std::string_view more) {
    kept_ += last_of(more);
    if (kept_.size() > 4 * bytes) kept_.erase(0, kept_.size() - bytes);
  }

  /// Without carriage returns, or a newline at the end. Not yet printable.
  std::string text() const {
    std::string text(last_of(kept_));
    // AddressSanitizer ends with thirty lines of tables, which would push its summary out of sight.
    text.resize(std::min(text.size(), text.rfind("Shadow bytes around the buggy address:")));
    std::erase(text, '\r');
    while (text.ends_with('\n')) text.pop_back();
    return text;
  }

 private:
  static constexpr std::size_t bytes = 4096;

  static std::string_view last_of(std::string_view text) {
    return text.substr(text.size() - std::min(text.size(), bytes));
  }

  std::string kept_;
};

}  // namespace gridlaw
