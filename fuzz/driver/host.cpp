#include "fuzz/driver/host.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdio>

#include "fuzz/common/crash_report.hpp"
#include "harness/subject/plugin/subject.hpp"

// NOLINTBEGIN(bugprone-reserved-identifier): the sanitizers choose these names.
extern "C" [[gnu::weak]] void __sanitizer_set_report_fd(void* fd);
extern "C" [[gnu::weak]] void __sanitizer_set_death_callback(void (*callback)());
// NOLINTEND(bugprone-reserved-identifier)

namespace gridlaw::fuzz {
namespace {

int full_report = -1;

/// A finding shows only the last lines that its engine printed, where a sanitizer dumps memory.
void print_brief_report() {
  static std::array<char, 65'536> buffer;
  const ssize_t size = pread(full_report, buffer.data(), buffer.size(), 0);
  const std::string full(buffer.data(), std::max<ssize_t>(size, 0));
  const CrashReport report = read_crash_report(full);
  std::fprintf(stderr, "%s\n", (report.kind.empty() ? full : report.text).c_str());
}

}  // namespace

void host_plug_in_if_asked(Arguments arguments) {
  if (arguments.size() < 2 || arguments[1] != plug_in_host_flag) return;
  full_report = memfd_create("report", MFD_CLOEXEC);
  if (__sanitizer_set_report_fd != nullptr && full_report >= 0) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): that is its interface.
    __sanitizer_set_report_fd(reinterpret_cast<void*>(std::intptr_t{full_report}));
    __sanitizer_set_death_callback(print_brief_report);
  }
  gridlaw::host_plug_in_if_asked(static_cast<int>(arguments.size()), arguments.data());
}

}  // namespace gridlaw::fuzz
