#pragma once

#include <atomic>
#include <filesystem>
#include <string>
#include <vector>

namespace gridlaw::fuzz {

/// A campaign's DIR, which is this process's alone for as long as this object lives.
class Folder {
 public:
  using Path = std::filesystem::path;

  /// Takes over what a campaign that was killed left half done. Throws InputError if another
  /// campaign is at work there, or if the folder cannot be written.
  explicit Folder(const Path& root);
  Folder(const Folder&) = delete;
  Folder& operator=(const Folder&) = delete;
  ~Folder();

  /// As the user wrote it, for the files that reports name.
  Path findings() const { return root_ / "findings"; }
  Path crashes(const std::string& target) const { return root_ / "crashes" / target; }
  /// What has been found and not yet looked into: cases, and a folder of inputs for each target.
  Path pending() const { return root_ / "pending"; }
  Path passing() const { return root_ / "passing"; }
  Path state() const { return root_ / "campaign.json"; }
  Path corpus(const std::string& target) const { return absolute_ / "corpus" / target; }

  /// A new folder for one round, with an empty `corpus` in it. Throws InputError.
  Path open_round(const std::string& target);

  /// Moves the round's new inputs to the corpus and its failing ones, which are returned, to
  /// pending. Removes the rest.
  std::vector<Path> close_round(const Path& round) const;

 private:
  Path work() const { return absolute_ / ".rounds"; }
  void lock();
  void recover() const;

  Path root_;
  Path absolute_;
  int lock_ = -1;
  std::atomic<int> rounds_ = 0;
};

/// The regular files in a folder, sorted. None if there is no such folder.
std::vector<std::filesystem::path> files_in(const std::filesystem::path& folder);

/// Whether the file was moved. Makes the folder if need be.
bool move_into(const std::filesystem::path& file, const std::filesystem::path& folder);

/// For files whose removal only saves space.
void discard(const std::filesystem::path& path);

}  // namespace gridlaw::fuzz
