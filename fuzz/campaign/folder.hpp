#pragma once

#include <atomic>
#include <filesystem>
#include <string>
#include <vector>

namespace gridlaw::fuzz {

namespace fs = std::filesystem;

/// A campaign's DIR, which is this process's alone for as long as this object lives.
class Folder {
 public:
  /// Takes over what a campaign that was killed left half done. Throws InputError if another
  /// campaign is at work there, or if the folder cannot be written.
  explicit Folder(const fs::path& root);
  Folder(const Folder&) = delete;
  Folder& operator=(const Folder&) = delete;
  ~Folder();

  /// As the user wrote it, for the files that reports name.
  fs::path findings() const { return root_ / "findings"; }
  fs::path crashes(const std::string& target) const { return root_ / "crashes" / target; }
  /// What has been found and not yet looked into: cases, and a folder of inputs for each target.
  fs::path pending() const { return root_ / "pending"; }
  fs::path passing() const { return root_ / "passing"; }
  fs::path totals() const { return root_ / "campaign.json"; }
  fs::path history() const { return root_ / "history.json"; }
  fs::path report() const { return root_ / "report.json"; }
  fs::path corpus(const std::string& target) const { return absolute_ / "corpus" / target; }

  /// Of the files in findings, crashes and pending.
  std::vector<std::string> saved_names() const;

  /// Another name for a corpus or a round, which holds nothing that a shell would act on.
  fs::path alias(const fs::path& inside) const;

  /// A new folder for one round, with an empty `corpus` in it. Throws InputError.
  fs::path open_round(const std::string& target);

  /// Moves the round's new inputs to the corpus and its failing ones, which are returned, to
  /// pending. Removes the rest.
  std::vector<fs::path> close_round(const fs::path& round) const;

 private:
  fs::path work() const { return absolute_ / ".rounds"; }
  void lock();
  void recover() const;

  fs::path root_;
  fs::path absolute_;
  int lock_ = -1;
  std::atomic<int> rounds_ = 0;
};

/// The regular files in a folder, sorted. None if there is no such folder.
std::vector<fs::path> files_in(const fs::path& folder);

/// Whether the file was moved, for good. Makes the folder if need be.
bool move_into(const fs::path& file, const fs::path& folder);

/// For files whose removal only saves space.
void discard(const fs::path& path);

}  // namespace gridlaw::fuzz
