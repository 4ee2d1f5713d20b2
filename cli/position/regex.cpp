#include "position/regex.hpp"

#define PCRE2_CODE_UNIT_WIDTH 32
#include <pcre2.h>

#include <map>
#include <memory>

#include "harness/support/errors.hpp"

namespace gridlaw::position {
namespace {

struct Compiled {
  explicit Compiled(const char32_t* pattern) {
    int error = 0;
    std::size_t place = 0;
    code = {pcre2_compile(reinterpret_cast<PCRE2_SPTR>(pattern), PCRE2_ZERO_TERMINATED, 0, &error,
                          &place, nullptr),
            pcre2_code_free};
    if (!code) throw std::logic_error("a pattern of the position reader does not compile");
    found = {pcre2_match_data_create_from_pattern(code.get(), nullptr), pcre2_match_data_free};
  }

  std::shared_ptr<pcre2_code> code;
  std::shared_ptr<pcre2_match_data> found;
};

std::vector<TextView> match(TextView text, Regex regex, std::size_t from, std::uint32_t options) {
  thread_local std::map<const char32_t*, Compiled> cache;
  const auto& [code, found] = cache.try_emplace(regex.pattern, regex.pattern).first->second;
  const int count =
      pcre2_match(code.get(), reinterpret_cast<PCRE2_SPTR>(text.empty() ? U"" : text.data()),
                  text.size(), from, options, found.get(), nullptr);
  if (count < PCRE2_ERROR_NOMATCH) throw InputError("there is too much text for a position");
  std::vector<TextView> groups;
  const std::size_t* span = pcre2_get_ovector_pointer(found.get());
  for (int i = 0; i < count; ++i, span += 2)
    groups.push_back(text.substr(span[0], span[1] - span[0]));
  return groups;
}

}  // namespace

bool Regex::operator()(TextView text) const {
  return !match(text, *this, 0, PCRE2_ANCHORED | PCRE2_ENDANCHORED).empty();
}

std::vector<TextView> search(TextView text, Regex regex, std::size_t from) {
  return match(text, regex, from, 0);
}

std::vector<Text> find_all(TextView text, Regex regex) {
  std::vector<Text> all;
  for (auto found = search(text, regex); !found.empty();
       found = search(text, regex, found[0].end() - text.begin())) {
    all.emplace_back(found[0]);
  }
  return all;
}

Text replaced(TextView text, Regex regex, TextView with) {
  Text result;
  for (auto found = search(text, regex); !found.empty(); found = search(text, regex)) {
    result.append(text.begin(), found[0].begin()).append(with);
    text = {found[0].end(), text.end()};
  }
  return result.append(text);
}

}  // namespace gridlaw::position
