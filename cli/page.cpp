#include "cli/page.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <chrono>
#include <filesystem>

#include "harness/support/files.hpp"

namespace gridlaw::cli {
namespace {

bool is_address(const std::string& engine) {
  return engine.starts_with("http://") || engine.starts_with("https://");
}

bool is_page_file(const std::string& engine) {
  std::error_code ignored;
  const std::filesystem::path file = engine.substr(0, engine.find('?'));
  if (std::filesystem::is_regular_file(file / "index.html", ignored)) return true;
  // A command may end in the name of a page too.
  const bool is_command = engine.find(' ') != std::string::npos && !exists(file, ignored);
  return !is_command && (file.extension() == ".html" || file.extension() == ".htm");
}

std::filesystem::path page_engine() {
  auto main = own_prefix() / "share/gridlaw/adapters/page/main.mjs";
  if (!exists(main)) throw EngineError("a page needs " + main.string() + ", which is missing");
  return main;
}

}  // namespace

Flags page_flags() {
  return {{"--hints", "FILE", "For a page: its hints (default gridlaw-page.json beside it)"},
          {"--show", "", "For a page: play it in a visible browser"}};
}

std::vector<std::string> page_command(const std::string& engine, const Arguments& arguments) {
  if (!is_address(engine) && !is_page_file(engine)) return {};
  const auto absolute = [](const std::string& name) {
    return std::filesystem::absolute(name).lexically_normal().string();
  };
  const auto now = std::chrono::system_clock::now().time_since_epoch().count();
  std::vector<std::string> command{"node", page_engine(),
                                   is_address(engine) ? engine : absolute(engine),
                                   "--out=" + arguments.text("--out").value_or("gridlaw-findings"),
                                   fmt::format("--run={}-{}", getpid(), now)};
  if (const auto hints = arguments.text("--hints"))
    command.push_back("--hints=" + absolute(*hints));
  if (const auto timeout = arguments.duration("--timeout"))
    command.push_back(fmt::format("--patience={}", timeout->count()));
  if (arguments.has("--show")) command.emplace_back("--show");
  return command;
}

}  // namespace gridlaw::cli
