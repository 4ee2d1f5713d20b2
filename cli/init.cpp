#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <filesystem>
#include <map>

#include "cli/commands.hpp"
#include "cli/languages.hpp"
#include "cli/output.hpp"
#include "harness/support/embedded.hpp"
#include "harness/support/files.hpp"
#include "harness/support/interrupt.hpp"

namespace gridlaw {

std::span<const EmbeddedFile> adapter_files();

namespace cli {
namespace {

namespace fs = std::filesystem;

std::string language_names() {
  std::vector<std::string> names;
  for (const Language& language : languages()) names.emplace_back(language.names.front());
  return join(names, ", ");
}

const Language& language_named(std::string name) {
  std::ranges::transform(name, name.begin(), [](unsigned char c) { return std::tolower(c); });
  std::vector<std::string_view> known;
  for (const Language& language : languages()) {
    if (std::ranges::count(language.names, name) > 0) return language;
    known.push_back(language.names.front());
  }
  throw InputError(fmt::format(
      "there is no starter for {}{}. There are {}; any other language can speak the protocol",
      excerpt(name), suggestion(name, known), language_names()));
}

fs::path starter_path(const StarterFile& file) {
  return file.folder / fs::path(file.source).filename();
}

/// The commands that check a language's starter, to be run where it was written.
std::vector<std::string> commands_for(const Language& language, const Arguments& arguments) {
  std::vector<std::string> commands;
  std::string engine(language.run);
  if (language.engines.empty()) commands.assign(language.build.begin(), language.build.end());
  const auto starter = std::ranges::find_if(language.files, [&](const StarterFile& file) {
    return std::ranges::count(language.engines, starter_path(file).extension().string()) > 0;
  });
  if (starter != language.files.end()) engine = starter_path(*starter);
  for (const char* command : {"doctor", "check"})
    commands.push_back(fmt::format("{} {} {}", arguments.program, command, shell_quote(engine)));
  return commands;
}

std::string as_block(std::vector<std::string> commands, const fs::path& folder) {
  if (!folder.empty()) commands.insert(commands.begin(), "cd " + shell_quote(folder.string()));
  return printable_lines("\n  " + join(commands, "\n  ") + "\n");
}

struct NewFile {
  fs::path path;
  std::string_view text;
  bool is_there = false;  ///< Already, and just as it would be written.
};

/// Throws InputError if anything else is in its place.
NewFile plan_file(const fs::path& path, std::string_view text) {
  std::error_code error;
  for (fs::path parent = path.parent_path(); parent.has_relative_path();
       parent = parent.parent_path()) {
    if (fs::exists(fs::symlink_status(parent, error)) && !fs::is_directory(parent, error))
      throw InputError(printable(parent.string()) + " is no folder, so nothing was written");
  }
  if (!fs::exists(fs::symlink_status(path, error))) return {path, text};
  if (fs::file_size(path, error) == text.size() && read_file(path) == text)
    return {path, text, true};
  throw InputError(printable(path.string()) +
                   " exists, so nothing was written. Move it, or give another folder with --out");
}

std::vector<NewFile> plan_starter(const Language& language, const fs::path& folder) {
  std::vector<NewFile> files;
  for (const StarterFile& wanted : language.files) {
    const std::string source = "adapters/" + std::string(wanted.source);
    for (const EmbeddedFile& file : adapter_files()) {
      if (source.ends_with('/') ? file.name.starts_with(source) : file.name == source)
        files.push_back(plan_file(folder / starter_path({file.name, wanted.folder}), file.text));
    }
  }
  return files;
}

void write_starter(const Language& language, const fs::path& folder, const Arguments& arguments) {
  Json document{{"command", "init"},
                {"language", language.names.front()},
                {"written", Json::array()},
                {"kept", Json::array()}};
  for (const NewFile& file : plan_starter(language, folder)) {
    if (!file.is_there) write_file(file.path, file.text);
    const std::string path = printable(file.path.string());
    print(arguments, fmt::format("{} {}\n", file.is_there ? "Kept " : "Wrote", path));
    document[file.is_there ? "kept" : "written"].push_back(path);
  }
  print(arguments, fmt::format("\nIt runs as it is, on a stand-in game:\n{}\n"
                               "Then put your own game where {} says REPLACE.\n",
                               as_block(commands_for(language, arguments), folder),
                               starter_path(language.files.front()).string()));
  write_json(arguments, document);
}

/// Bytes of files by extension, leaving out what is hidden, built or someone else's.
std::map<std::string, std::uintmax_t, std::less<>> weigh_sources(const fs::path& folder) {
  static const std::vector<std::string> passed_over{"node_modules", "venv",   "build",   "target",
                                                    "Library",      "vendor", "coverage"};
  constexpr int deepest = 9;  // An Android game's sources lie about this far down.
  std::map<std::string, std::uintmax_t, std::less<>> bytes;
  std::error_code error;
  std::error_code ignored;
  fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied,
                                         error);
  for (; !error && entry != end(entry); entry.increment(error)) {
    throw_if_interrupted();
    const std::string name = entry->path().filename();
    if (name.starts_with('.') || name.starts_with("gridlaw") || entry.depth() > deepest ||
        std::ranges::count(passed_over, name) > 0) {
      entry.disable_recursion_pending();
    } else if (entry->is_regular_file(ignored)) {
      bytes[entry->path().extension()] += entry->file_size(ignored);
    }
  }
  if (error) throw InputError(printable(folder.string()) + ": " + error.message());
  return bytes;
}

/// The framework that the project is made with, or else the language that most of it is in.
const Language* language_of(const fs::path& folder) {
  const auto bytes = weigh_sources(folder);
  const Language* chosen = nullptr;
  std::uintmax_t most = 0;
  std::error_code ignored;
  for (const Language& language : languages()) {
    std::uintmax_t weight = 0;
    for (const auto& [extension, size] : bytes)
      weight += size * std::ranges::count(language.sources, extension);
    if (!language.project_has.empty()) {
      if (weight > 0 && fs::exists(folder / language.project_has, ignored)) return &language;
    } else if (weight > most) {
      chosen = &language;
      most = weight;
    }
  }
  return chosen;
}

void advise(const fs::path& folder, const Arguments& arguments) {
  const auto has = [&](const fs::path& file) {
    std::error_code ignored;
    return fs::is_regular_file(folder / file, ignored);
  };
  const auto say = [&](const Language& language, std::string_view text,
                       const std::vector<std::string>& commands, std::string_view more = "") {
    print(arguments, fmt::format("{}\n{}{}", text, as_block(commands, folder), more));
    write_json(arguments,
               {{"command", "init"}, {"language", language.names.front()}, {"next", commands}});
  };

  const Language* language = language_of(folder.empty() ? "." : folder);
  if (language == nullptr) {
    throw InputError(fmt::format(
        "no game was recognised in {}. Run this in the game's folder, or name one of {}; any other "
        "language can speak the protocol",
        folder.empty() ? "this folder" : excerpt(folder.string()), language_names()));
  }
  if (has(starter_path(language->files.front())))
    return say(*language, "There is an adapter already:", commands_for(*language, arguments));

  const std::string_view name = language->names.front();
  const std::string init = fmt::format("{} init {}", arguments.program, name);
  // A built page comes first, because its source may need a bundler.
  for (const char* page : {"dist/index.html", "index.html", "public/index.html", "docs/index.html",
                           "src/index.html", "www/index.html"}) {
    if (name != "javascript" || !has(page)) continue;
    return say(*language, "This looks like a web page, which needs no adapter:",
               {fmt::format("{} check {}", arguments.program, page)},
               fmt::format("\nIf it needs a server, start that and give its http://localhost "
                           "address instead.\nFor a quicker and deeper check, write an adapter: "
                           "`{}`.\n",
                           init));
  }
  say(*language, fmt::format("This looks like a {} game. Write a starter adapter for it:", name),
      {init});
}

ExitCode run_init(const Arguments& arguments) {
  const fs::path folder = arguments.text("--out").value_or("");
  if (arguments.operands.empty()) {
    advise(folder, arguments);
  } else {
    write_starter(language_named(arguments.operands.front()), folder, arguments);
  }
  return ExitCode::passed;
}

}  // namespace

Command init_command() {
  static const std::string choices =
      language_names() + ". Without one, it looks at the folder and says what to do next";
  return {"init",
          "Write a starter adapter and its library",
          {"LANGUAGE", choices, 0, 1},
          {{"--out", "DIR", "The game's folder, if not this one"}},
          run_init};
}

}  // namespace cli
}  // namespace gridlaw
