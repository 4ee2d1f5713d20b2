#include "harness/support/json.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <set>

#include "harness/support/encoding.hpp"
#include "harness/support/errors.hpp"
#include "harness/support/limits.hpp"
#include "harness/support/text.hpp"

namespace gridlaw {
namespace {

/// Names what editors and chats allow and JSON does not, if the text up to an error ends in it.
const char* lax_habit(std::string_view message, std::string_view read) {
  if (message.find("ill-formed UTF-8") != std::string_view::npos) return "; save the file as UTF-8";
  if (read.ends_with('/')) return R"(; JSON has no comments, so use a "note")";
  if (read.ends_with('`')) return "; remove the Markdown fence";
  if (!read.ends_with(']') && !read.ends_with('}')) return "";
  read.remove_suffix(1);
  const bool comma = read.substr(0, read.find_last_not_of(" \t\r\n") + 1).ends_with(',');
  return comma ? "; remove the comma before it" : "";
}

/// A first pass that builds nothing. The library's own callback parser takes quadratic time on
/// long arrays of objects, and its copies overflow the stack on deep nesting.
class Screen : public nlohmann::json_sax<Json> {
 public:
  explicit Screen(std::string_view text) : text_(text) {}

  bool null() override { return true; }
  bool boolean(bool /*value*/) override { return true; }
  bool number_integer(number_integer_t /*value*/) override { return true; }
  bool number_unsigned(number_unsigned_t /*value*/) override { return true; }
  bool number_float(number_float_t /*value*/, const string_t& /*text*/) override { return true; }
  bool string(string_t& /*value*/) override { return true; }
  bool binary(binary_t& /*value*/) override { return true; }
  bool start_object(std::size_t /*size*/) override { return enter(); }
  bool start_array(std::size_t /*size*/) override { return enter(); }
  bool end_object() override { return leave(); }
  bool end_array() override { return leave(); }

  bool key(string_t& name) override {
    if (!keys_.back().insert(name).second)
      throw InputError("the key " + excerpt(name) + " appears twice");
    // Objects that keep their order are searched linearly, and none of ours is near this size.
    if (keys_.back().size() > 256) throw InputError("an object has more than 256 keys");
    return true;
  }

  bool parse_error(std::size_t position, const std::string& /*token*/,
                   const Json::exception& error) override {
    std::string_view message = error.what();
    take_until(message, ' ');  // The library's error code.
    throw InputError("not valid JSON: " + printable(message.substr(0, 300)) +
                     lax_habit(message, text_.substr(0, position)));
  }

 private:
  bool enter() {
    if (keys_.size() == limits::json_depth)
      throw InputError("the JSON is nested deeper than the limit of 32");
    keys_.emplace_back();
    return true;
  }
  bool leave() {
    keys_.pop_back();
    return true;
  }

  std::string_view text_;
  std::vector<std::set<std::string>> keys_;
};

std::string compact(const Json& value) {
  return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

bool is_coordinates(const Json& value) {
  if (!value.is_array()) return false;
  const auto word = [](const Json& item) {
    return item == "NaN" || item == "Infinity" || item == "-Infinity";
  };
  return std::all_of(value.begin(), value.end(), [&](const Json& item) {
    return item.is_number() || word(item) || is_coordinates(item);
  });
}

void write(std::string& out, const Json& value, std::size_t indent) {
  if (!value.is_structured() || value.empty()) {
    out += compact(value);
    return;
  }
  const bool one_line = is_coordinates(value);
  const std::string inner = one_line ? "" : "\n" + std::string(indent + 2, ' ');
  out += value.is_object() ? '{' : '[';
  for (auto item = value.begin(); item != value.end(); ++item) {
    if (item != value.begin()) out += one_line ? ", " : ",";
    out += inner;
    if (value.is_object()) out += compact(item.key()) + ": ";
    write(out, *item, indent + 2);
  }
  if (!one_line) out += "\n" + std::string(indent, ' ');
  out += value.is_object() ? '}' : ']';
}

[[noreturn]] void wrong_type(const Json& value, std::string_view wanted) {
  throw InputError(fmt::format("expected {}, found {}", wanted, excerpt(compact(value))));
}

}  // namespace

Json parse_json(std::string_view bytes) {
  const std::string text = as_utf8(bytes);
  if (text.find_first_not_of(" \t\r\n") == std::string::npos) throw InputError("the file is empty");
  // The library takes a NUL for the end of the text, and would drop whatever follows.
  if (const auto nul = text.find('\0'); nul != std::string::npos) {
    throw InputError(fmt::format("not valid JSON: byte {} is NUL", nul));
  }
  Screen screen(text);
  Json::sax_parse(text, &screen);
  return Json::parse(text);
}

std::string format_json(const Json& value) {
  std::string out;
  write(out, value, 0);
  return out + "\n";
}

void require_keys(const Json& object, const std::vector<std::string_view>& known) {
  if (!object.is_object()) wrong_type(object, "an object");
  for (auto item = object.begin(); item != object.end(); ++item) {
    if (std::ranges::find(known, item.key()) == known.end()) {
      throw InputError("unexpected key " + excerpt(item.key()) + suggestion(item.key(), known));
    }
  }
}

void require_format(const Json& object, int format) {
  const Json& value = member(object, "format");
  const std::int64_t found = at_place("format", [&] { return as_integer(value); });
  if (found == format) return;
  throw InputError(fmt::format("format {} is {}: this gridlaw reads format {}", found,
                               found > format ? "newer" : "unknown", format));
}

const Json& member(const Json& object, const char* key) {
  if (!object.is_object()) wrong_type(object, "an object");
  if (object.contains(key)) return object[key];
  for (auto item = object.begin(); item != object.end(); ++item) {
    if (const std::string hint = suggestion(item.key(), {key});
        !hint.empty() && item.key().size() > 2) {
      throw InputError(
          fmt::format("'{}' is missing, but there is {}{}", key, excerpt(item.key()), hint));
    }
  }
  throw InputError(fmt::format("'{}' is missing", key));
}

const Json::array_t& as_array(const Json& value) {
  if (!value.is_array()) wrong_type(value, "an array");
  return value.get_ref<const Json::array_t&>();
}

const std::string& as_string(const Json& value) {
  if (!value.is_string()) wrong_type(value, "a string");
  return value.get_ref<const std::string&>();
}

bool as_boolean(const Json& value) {
  if (!value.is_boolean()) wrong_type(value, "true or false");
  return value.get<bool>();
}

std::int64_t as_integer(const Json& value) {
  // Some writers have only floating-point numbers, and put 2.0 for 2.
  const bool whole = value.is_number_float() && std::abs(value.get<double>()) < 1e15 &&
                     std::trunc(value.get<double>()) == value.get<double>();
  const bool too_large = value.is_number_unsigned() &&
                         value.get<std::uint64_t>() > std::numeric_limits<std::int64_t>::max();
  if ((!value.is_number_integer() && !whole) || too_large) wrong_type(value, "an integer");
  return value.get<std::int64_t>();
}

}  // namespace gridlaw
