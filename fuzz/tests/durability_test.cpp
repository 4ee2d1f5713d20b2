// A power cut cannot be staged, so this watches what is asked of the disk.
#include <gmock/gmock.h>
#include <unistd.h>

#include "fuzz/campaign/folder.hpp"
#include "harness/support/files.hpp"

namespace {
std::vector<std::filesystem::path> synced;
}

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): it stands in for libc's.
extern "C" int fsync(int fd) {
  synced.push_back(std::filesystem::read_symlink("/proc/self/fd/" + std::to_string(fd)));
  return 0;
}

namespace gridlaw::fuzz {
namespace {

TEST(Durability, EachNewNameIsSyncedInItsFolder) {
  const std::string id = std::to_string(getpid());
  const fs::path root = fs::canonical(testing::TempDir()) / ("gridlaw-durability-" + id);
  fs::create_directory(root);

  synced.clear();
  write_file(root / "findings/a.json", "{}");
  EXPECT_THAT(synced, testing::ElementsAre(root, root / ("findings/a.json." + id + ".partial"),
                                           root / "findings"));
  synced.clear();
  EXPECT_TRUE(move_into(root / "findings/a.json", root / "passing"));
  EXPECT_THAT(synced, testing::ElementsAre(root, root / "passing"));
  fs::remove_all(root);
}

}  // namespace
}  // namespace gridlaw::fuzz
