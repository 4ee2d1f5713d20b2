#include "fuzz/campaign/folder.hpp"

#include <gtest/gtest.h>
#include <unistd.h>

#include "harness/support/files.hpp"

namespace gridlaw::fuzz {
namespace {

TEST(Folder, GivesEachRoundItsOwnCopyOfAnInputThatFailsAgain) {
  const fs::path root = testing::TempDir() + "gridlaw-folder-" + std::to_string(getpid());
  Folder folder(root);
  const auto crash = [&] {
    const fs::path round = folder.open_round("boards");
    write_file(round / "crash-1234", "input");
    return folder.close_round(round).at(0);
  };
  const fs::path first = crash();
  const fs::path second = crash();
  discard(second);
  EXPECT_EQ(read_file(first), "input");
  discard(root);
}

}  // namespace
}  // namespace gridlaw::fuzz
