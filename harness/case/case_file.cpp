#include "harness/case/case_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "harness/case/case_json.hpp"
#include "harness/support/embedded.hpp"
#include "harness/support/errors.hpp"
#include "harness/support/files.hpp"

namespace gridlaw {
namespace fs = std::filesystem;

std::span<const EmbeddedFile> schema_files();

std::string_view case_schema() { return schema_files().front().text; }

Case parse_case(std::string_view text) { return case_from_json(parse_json(text)); }

std::string format_case(const Case& script) { return format_json(to_json(script)); }

Case read_case(const fs::path& file) {
  const std::string text = read_file(file);
  return at_place(file == "-" ? "standard input" : file.string(), [&] { return parse_case(text); });
}

std::vector<fs::path> case_files(const fs::path& path) {
  std::error_code error;
  if (!fs::is_directory(path, error)) return {path};
  std::vector<fs::path> files;
  for (fs::recursive_directory_iterator entry(path, error), end; !error && entry != end;
       entry.increment(error)) {
    const std::string name = entry->path().filename().string();
    if (name.ends_with(".json") && !name.ends_with(".schema.json") && !entry->is_directory(error))
      files.push_back(entry->path());
  }
  if (error) throw InputError(path.string() + ": cannot be read: " + error.message());
  std::ranges::sort(files);
  return files;
}

std::string saved_case_name(std::string_view prefix, const Case& script) {
  // The name of an author's invariant may hold anything.
  std::string word(prefix);
  const auto is_odd = [](unsigned char c) { return std::isalnum(c) == 0 && c != '-'; };
  std::ranges::replace_if(word, is_odd, '_');
  return fmt::format("{}-{:08x}.json", word, fingerprint(format_case(script)));
}

bool is_saved_case_name(const fs::path& file) {
  const std::string stem = file.stem().string();
  const std::size_t dash = stem.find_last_not_of("0123456789abcdef");
  return file.extension() == ".json" && dash != std::string::npos && stem[dash] == '-' &&
         stem.size() - dash == 9;
}

fs::path save_case(const fs::path& folder, std::string_view prefix, const Case& script) {
  fs::path file = folder / saved_case_name(prefix, script);
  write_file(file, format_case(script));
  return file;
}

}  // namespace gridlaw
