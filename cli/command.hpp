#pragma once

#include <cstdint>
#include <limits>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "harness/support/errors.hpp"
#include "harness/support/text.hpp"

// A subcommand as data, so that only main.cpp pays for compiling the parser.
namespace gridlaw::cli {

struct Flag {
  std::string_view name;   ///< "--seed".
  std::string_view value;  ///< "N", or empty for a switch.
  std::string_view help;
  bool repeats = false;  ///< May be given again, or hold several values joined by commas.
};

using Flags = std::vector<Flag>;

template <class Item>
std::vector<Item> operator+(std::vector<Item> items, const std::vector<Item>& more) {
  items.insert(items.end(), more.begin(), more.end());
  return items;
}

struct Operands {
  static constexpr int many = std::numeric_limits<int>::max();

  std::string_view name;  ///< "FILE".
  std::string_view help;
  int least = 0;
  int most = 0;
};

/// What the user gave. A bad value throws InputError, naming the flag.
struct Arguments {
  std::string program;  ///< How the user calls gridlaw, quoted for a shell.
  std::string command;
  std::vector<std::string> operands;
  std::map<std::string, std::vector<std::string>, std::less<>> flags;

  bool has(std::string_view flag) const { return flags.contains(flag); }
  std::optional<std::string> text(std::string_view flag) const;
  std::vector<std::string> list(std::string_view flag) const;
  std::optional<std::uint64_t> number(
      std::string_view flag, std::uint64_t least = 0,
      std::uint64_t most = std::numeric_limits<std::uint64_t>::max()) const;
  std::optional<Duration> duration(std::string_view flag) const;
};

/// Every command also has --json. InputError from `run` is exit code 2, and EngineError is 3.
struct Command {
  std::string_view name;
  std::string_view summary;
  Operands operands;
  Flags flags;
  ExitCode (*run)(const Arguments&);
};

}  // namespace gridlaw::cli
