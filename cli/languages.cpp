#include "cli/languages.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "harness/subject/process/child.hpp"
#include "harness/support/errors.hpp"
#include "harness/support/files.hpp"
#include "harness/support/interrupt.hpp"
#include "harness/support/tail.hpp"

namespace gridlaw::cli {
namespace {

namespace fs = std::filesystem;

/// Hidden, so that neither Unity nor a project that compiles all below it looks inside.
constexpr std::string_view build_folder = ".gridlaw-build";

/// The banner gives the bundle the adapter's own folder, and CommonJS packages their `require`.
constexpr std::string_view esbuild =
    "esbuild {file} --bundle --platform=node --format=esm --sourcemap --log-level=error "
    "--outfile={out}/bundle.mjs \"--banner:js="
    "import.meta.url = new URL('../../bundle.mjs', import.meta.url).href; "
    "const require = (await import('node:module')).createRequire(import.meta.url);\"";

constexpr std::string_view dotnet_build =
    "dotnet build {file} -property:BaseIntermediateOutputPath={out}/obj/ "
    "-property:OutputPath={out}/bin/ --disable-build-servers --nologo --verbosity quiet "
    "-consoleLoggerParameters:NoSummary";
constexpr std::string_view dotnet_run = "dotnet {out}/bin/{stem}.dll";
constexpr std::string_view dart_run = "dart --enable-asserts {out}/adapter.dill";

/// Split first, so that a path stays one word whatever it holds.
std::vector<std::string> fill_in(std::string_view command, const fs::path& file,
                                 const fs::path& out) {
  std::vector<std::string> words = split_command(command);
  for (std::string& word : words) {
    word = fmt::format(fmt::runtime(word), fmt::arg("file", file.string()),
                       fmt::arg("stem", file.stem().string()), fmt::arg("out", out.string()));
  }
  return words;
}

void run_build_step(const std::vector<std::string>& command, const fs::path& folder) {
  Child builder(command, folder);
  builder.close_input();
  Tail printed;
  for (Child::Received received; !received.ended;) {
    throw_if_interrupted();
    received = builder.exchange();
    printed.add(received.out);
    printed.add(received.err);
  }
  const std::string ending = builder.await_exit(std::chrono::seconds(10)).value_or("did not end");
  if (ending == "exited with status 0") return;
  printed.add(builder.read_errors());
  throw EngineError(fmt::format("the engine was not built: `{}` {} in {}",
                                printable(join(command, " ")), ending, printable(folder.string())),
                    printable_lines(printed.text()));
}

}  // namespace

const std::vector<Language>& languages() {
  static const std::vector<Language> all{
      {.names = {"javascript", "js", "typescript", "ts"},
       .sources = {".js", ".mjs", ".cjs", ".jsx", ".ts", ".tsx", ".html", ".vue", ".svelte"},
       .files = {{"javascript/gridlaw-adapter.mjs"}, {"javascript/gridlaw.mjs"}},
       .engines = {".js", ".mjs", ".cjs"},
       .run = "node {file}"},
      {.names = {"python", "py"},
       .sources = {".py"},
       .files = {{"python/gridlaw_adapter.py"}, {"python/gridlaw.py"}},
       .engines = {".py"},
       .run = "python3 {file}"},
      {.names = {"java"},
       .sources = {".java"},
       .files = {{"java/GridlawAdapter.java"}, {"java/Gridlaw.java"}},
       .build = {"javac -d out Gridlaw.java GridlawAdapter.java"},
       .run = "java -cp out GridlawAdapter"},
      {.names = {"kotlin", "kt"},
       .sources = {".kt"},
       .files = {{"kotlin/GridlawAdapter.kt"}, {"java/Gridlaw.java"}},
       .build = {"javac -d out Gridlaw.java",
                 "kotlinc -cp out -include-runtime -d out/adapter.jar GridlawAdapter.kt"},
       .run = "java -cp out:out/adapter.jar GridlawAdapterKt"},
      {.names = {"csharp", "c#", "cs"},
       .sources = {".cs"},
       .files = {{"csharp/GridlawAdapter.cs", "gridlaw"},
                 {"csharp/GridlawAdapter.csproj", "gridlaw"},
                 {"csharp/Gridlaw.cs", "gridlaw"}},
       .engines = {".csproj"},
       .build = {dotnet_build},
       .run = dotnet_run},
      {.names = {"unity"},
       .sources = {".unity"},
       .project_has = "Assets",
       .files = {{"csharp/unity/GridlawAdapter.cs", "gridlaw"},
                 {"csharp/unity/GridlawAdapter.csproj", "gridlaw"},
                 {"csharp/Gridlaw.cs", "gridlaw"},
                 {"csharp/unity/stand-ins/", "gridlaw/stand-ins"}},
       .engines = {".csproj"},
       .build = {dotnet_build},
       .run = dotnet_run},
      {.names = {"dart"},
       .sources = {".dart"},
       .files = {{"dart/gridlaw_adapter.dart"}, {"dart/gridlaw.dart"}},
       .engines = {".dart"},
       .build = {"dart compile kernel --output={out}/adapter.dill {file}"},
       .run = dart_run},
      {.names = {"flutter"},
       .sources = {".dart"},
       .project_has = "lib/main.dart",
       .files = {{"dart/gridlaw_adapter.dart", "gridlaw"},
                 {"dart/gridlaw.dart", "gridlaw"},
                 {"dart/flutter/stand-ins/", "gridlaw/stand-ins"}},
       .engines = {".dart"},
       .engine_has = "stand-ins/build.dart",
       .build = {"dart stand-ins/build.dart {file} {out}"},
       .run = dart_run},
      {.names = {"rust"},
       .sources = {".rs"},
       .files = {{"rust/gridlaw_adapter.rs"}, {"rust/gridlaw.rs"}},
       .build = {"rustc -O -C overflow-checks gridlaw_adapter.rs"},
       .run = "./gridlaw_adapter"},
      {.names = {"c"},
       .sources = {".c"},
       .files = {{"c/gridlaw_adapter.c"}, {"c/include/gridlaw/plugin.h", "gridlaw"}},
       .build = {"cc -O2 -shared -fPIC -I. gridlaw_adapter.c -o gridlaw_adapter.so"},
       .run = "./gridlaw_adapter.so"},
      {.names = {"cpp", "c++"},
       .sources = {".cpp", ".cc", ".cxx", ".hpp"},
       .files = {{"cpp/gridlaw_adapter.cpp"},
                 {"cpp/include/gridlaw/plugin.hpp", "gridlaw"},
                 {"c/include/gridlaw/plugin.h", "gridlaw"}},
       .build = {"c++ -std=c++20 -O2 -shared -fPIC -I. gridlaw_adapter.cpp -o gridlaw_adapter.so"},
       .run = "./gridlaw_adapter.so"},
      // Its starter is JavaScript's, whose row comes first and has its name.
      {.names = {"typescript"},
       .engines = {".ts", ".mts", ".tsx"},
       .build = {esbuild},
       .run = "node --enable-source-maps {out}/bundle.mjs"}};
  return all;
}

std::vector<std::string> prepare_engine(const fs::path& file) {
  std::error_code ignored;
  const fs::path folder = file.parent_path();
  const auto starts_it = [&](const Language& language) {
    return std::ranges::count(language.engines, file.extension().string()) > 0 &&
           (language.engine_has.empty() || fs::exists(folder / language.engine_has, ignored));
  };
  const auto language = std::find_if(languages().rbegin(), languages().rend(), starts_it);
  if (language == languages().rend()) return {};

  const fs::path out = build_folder / file.filename();
  if (!language->build.empty()) {
    if (!fs::is_regular_file(file, ignored))
      throw EngineError("the engine did not start: there is no file " + excerpt(file.string()));
    write_file(folder / out / ".gitignore", "*\n");
  }
  // From the file's own folder, because MSBuild reads a comma or a semicolon in a path as syntax.
  for (const std::string_view step : language->build)
    run_build_step(fill_in(step, "." / file.filename(), out), folder);
  return fill_in(language->run, file, folder / out);
}

}  // namespace gridlaw::cli
