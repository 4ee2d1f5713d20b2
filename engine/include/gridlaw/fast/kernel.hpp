#pragma once

#include <span>
#include <string_view>

namespace gridlaw::fast {

namespace detail {
struct KernelCode;
}

/// The batch calls and perft, compiled for one instruction set. Every Kernel runs on this CPU.
class Kernel {
 public:
  /// Fastest first. The last is always "scalar".
  static std::span<const Kernel> supported();

  static Kernel best() { return supported().front(); }

  /// Throws std::invalid_argument, listing the supported kernels, unless this is one of them.
  static Kernel named(std::string_view name);

  /// "avx512", "avx2", "neon" or "scalar".
  std::string_view name() const;

 private:
  template <int Side>
  friend class Tuned;

  explicit Kernel(const detail::KernelCode* code) : code_(code) {}

  const detail::KernelCode* code_;
};

}  // namespace gridlaw::fast
