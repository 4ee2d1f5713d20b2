#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace gridlaw::cli {

/// A file that `init` writes, or with a `/` at its end a folder of them.
struct StarterFile {
  std::string_view source;  ///< Below adapters/.
  std::string_view folder;  ///< Where it goes, within the user's project.
};

/// How a game in one language is recognised, given an adapter, built and started.
struct Language {
  using Words = std::vector<std::string_view>;

  Words names;
  Words sources;  ///< The extensions of a game's source files.
  /// For a framework: a path that its projects have and the language's others lack.
  std::string_view project_has;
  std::vector<StarterFile> files;  ///< The adapter is first.

  /// The extensions of the ENGINE files that gridlaw builds and starts. With none, the user does,
  /// since the commands have to name the game's own sources.
  Words engines;
  /// For a framework: a file beside such an ENGINE, which tells it from the language's others.
  std::string_view engine_has;
  /// Commands. {file} is the ENGINE file, {stem} its bare name, and {out} a folder to build in.
  Words build;
  std::string_view run;
};

/// A framework comes after its language.
const std::vector<Language>& languages();

/// The command that starts an ENGINE file, or nothing if it is no language's. A file that needs
/// building is built now, so that restarts are quick. Throws EngineError if that fails.
std::vector<std::string> prepare_engine(const std::filesystem::path& file);

}  // namespace gridlaw::cli
