#include "cli/command.hpp"

#include <fmt/format.h>

namespace gridlaw::cli {

std::optional<std::string> Arguments::text(std::string_view flag) const {
  const auto found = flags.find(flag);
  if (found == flags.end() || found->second.empty()) return std::nullopt;
  return found->second.back();
}

std::vector<std::string> Arguments::list(std::string_view flag) const {
  std::vector<std::string> items;
  if (!has(flag)) return items;
  for (const std::string& value : flags.find(flag)->second) {
    for (const std::string_view item : split(value, ',')) items.emplace_back(item);
  }
  return items;
}

std::optional<std::uint64_t> Arguments::number(std::string_view flag, std::uint64_t least,
                                               std::uint64_t most) const {
  const std::optional<std::string> given = text(flag);
  if (!given) return std::nullopt;
  const auto value = parse_number<std::uint64_t>(*given);
  if (value && *value >= least && *value <= most) return value;
  throw InputError(fmt::format("{}: {} is not a whole number from {} to {}", flag, excerpt(*given),
                               least, with_commas(most)));
}

std::optional<Duration> Arguments::duration(std::string_view flag) const {
  const std::optional<std::string> given = text(flag);
  if (!given) return std::nullopt;
  return at_place(std::string(flag), [&] { return parse_duration(*given); });
}

}  // namespace gridlaw::cli
