#pragma once

#include <string>

#include "cli/command.hpp"
#include "cli/doctor/doctor.hpp"
#include "harness/report/report.hpp"
#include "harness/search/search.hpp"
#include "harness/subject/process/process_subject.hpp"
#include "harness/subject/subject.hpp"

namespace gridlaw::cli {

/// --timeout and --cwd.
Flags engine_flags();

Duration timeout_of(const Arguments& arguments);

inline constexpr Flag skip_law_flag{
    "--skip-law", "LAW", "Leave these laws out, for a game whose rules differ on purpose", true};

/// The flags that search_options() reads.
Flags search_flags();

/// What an ENGINE argument stands for.
struct NamedEngine {
  enum class Kind { built_in, mutant, plug_in, process };

  std::string name;
  Kind kind;
  SubjectFactory make;
  std::string library;     ///< Of a plug-in, absolute.
  ProcessOptions process;  ///< With no command for any other kind.
};

/// Builds a file that needs it, but starts nothing yet.
NamedEngine name_engine(const std::string& name, const Arguments& arguments);

SearchOptions search_options(const Arguments& arguments);

inline constexpr std::uint64_t most_jobs = 256;

/// How many this process may run on.
int processors();

inline constexpr Flag known_flag{"--known", "FILE", "Accept the findings listed in this file"};

inline constexpr Flag write_known_flag{"--write-known", "FILE",
                                       "List this run's findings in such a file"};

/// Its entries may name the rulebook's laws, and this one of the command's own.
std::vector<KnownFinding> read_known(const Arguments& arguments, const Law* own_law = nullptr);

/// The options, with what the engine's kind implies: our own are held to everything.
SearchOptions suited_to(const NamedEngine& engine, SearchOptions options);

/// Fills in the command, the engine's name, and how to replay a case on it.
void label(Report& report, const NamedEngine& engine, const Arguments& arguments);

/// The report of `run`, unless the engine's adapter is so wrong that findings would be false.
Report examined_first(const NamedEngine& engine, const std::vector<std::string>& rules,
                      const doctor::Run& run, std::optional<Duration> time = std::nullopt);

/// search() with options suited to the engine, a progress line, and the report labelled.
Report check_engine(const NamedEngine& engine, SearchOptions options, const Arguments& arguments);

}  // namespace gridlaw::cli
