#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <filesystem>

#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "harness/support/embedded.hpp"
#include "harness/support/files.hpp"

namespace gridlaw {

std::span<const EmbeddedFile> adapter_files();

namespace cli {
namespace {

namespace fs = std::filesystem;

struct Language {
  std::vector<std::string_view> names;
  std::vector<std::string_view> files;  ///< Below adapters/. The starter is first.
  std::string_view build;
  std::string_view engine;
};

const std::vector<Language>& languages() {
  static const std::vector<Language> all{
      {{"javascript", "js", "typescript", "ts"},
       {"javascript/gridlaw-adapter.mjs", "javascript/gridlaw.mjs"},
       "",
       "gridlaw-adapter.mjs"},
      {{"python", "py"},
       {"python/gridlaw_adapter.py", "python/gridlaw.py"},
       "",
       "gridlaw_adapter.py"},
      {{"java"},
       {"java/GridlawAdapter.java", "java/Gridlaw.java"},
       "javac -d out Gridlaw.java GridlawAdapter.java",
       "java -cp out GridlawAdapter"},
      {{"rust"},
       {"rust/gridlaw_adapter.rs", "rust/gridlaw.rs"},
       "rustc -O -C overflow-checks gridlaw_adapter.rs",
       "./gridlaw_adapter"},
      {{"c"},
       {"c/gridlaw_adapter.c", "c/include/gridlaw/plugin.h"},
       "cc -O2 -shared -fPIC -I. gridlaw_adapter.c -o gridlaw_adapter.so",
       "./gridlaw_adapter.so"},
      {{"cpp", "c++"},
       {"cpp/gridlaw_adapter.cpp", "cpp/include/gridlaw/plugin.hpp", "c/include/gridlaw/plugin.h"},
       "c++ -std=c++20 -O2 -shared -fPIC -I. gridlaw_adapter.cpp -o gridlaw_adapter.so",
       "./gridlaw_adapter.so"}};
  return all;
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
      excerpt(name), suggestion(name, known), join({known.begin(), known.end()}, ", ")));
}

struct NewFile {
  fs::path path;
  std::string_view text;
  bool is_there = false;  ///< Already, and just as it would be written.
};

/// Throws InputError if anything else is in its place.
NewFile plan(std::string_view source, const fs::path& folder) {
  const std::string name = "adapters/" + std::string(source);
  const fs::path within = source.find("/include/") == std::string_view::npos ? "" : "gridlaw";
  NewFile file{folder / within / fs::path(source).filename(),
               std::ranges::find(adapter_files(), name, &EmbeddedFile::name)->text};
  std::error_code error;
  const fs::path parent = file.path.parent_path();
  if (fs::exists(fs::symlink_status(parent, error)) && !fs::is_directory(parent, error))
    throw InputError(printable(parent.string()) + " is no folder, so nothing was written");
  if (!fs::exists(fs::symlink_status(file.path, error))) return file;
  file.is_there =
      fs::file_size(file.path, error) == file.text.size() && read_file(file.path) == file.text;
  if (file.is_there) return file;
  throw InputError(printable(file.path.string()) +
                   " exists, so nothing was written. Move it, or give another folder with --out");
}

std::string next_steps(const Language& language, const fs::path& folder,
                       const Arguments& arguments) {
  std::string text = "\nIt runs as it is, on a stand-in game:\n\n";
  if (!folder.empty()) text += fmt::format("  cd {}\n", printable(shell_quote(folder.string())));
  if (!language.build.empty()) text += fmt::format("  {}\n", language.build);
  for (const char* command : {"doctor", "check"})
    text += fmt::format("  {} {} {}\n", arguments.program, command, shell_quote(language.engine));
  return text + fmt::format("\nThen put your own game where {} says REPLACE.\n",
                            fs::path(language.files.front()).filename().string());
}

ExitCode run_init(const Arguments& arguments) {
  const Language& language = language_named(arguments.operands.front());
  const fs::path folder = arguments.text("--out").value_or("");
  std::vector<NewFile> files(language.files.size());
  std::ranges::transform(language.files, files.begin(),
                         [&](std::string_view source) { return plan(source, folder); });

  Json document{{"command", "init"},
                {"language", language.names.front()},
                {"written", Json::array()},
                {"kept", Json::array()}};
  for (const NewFile& file : files) {
    if (!file.is_there) write_file(file.path, file.text);
    const std::string path = printable(file.path.string());
    print(arguments, fmt::format("{} {}\n", file.is_there ? "Kept " : "Wrote", path));
    document[file.is_there ? "kept" : "written"].push_back(path);
  }
  print(arguments, next_steps(language, folder, arguments));
  write_json(arguments, document);
  return ExitCode::passed;
}

}  // namespace

Command init_command() {
  return {"init",
          "Write a starter adapter and its library",
          {"LANGUAGE", "javascript, python, java, rust, c or cpp", 1, 1},
          {{"--out", "DIR", "The folder to write them in, if not this one"}},
          run_init};
}

}  // namespace cli
}  // namespace gridlaw
