#include <gridlaw/fast/kernel.hpp>

#include <stdexcept>
#include <string>
#include <vector>

#include "kernel_code.hpp"

namespace gridlaw::fast {

std::span<const Kernel> Kernel::supported() {
  static const std::vector<Kernel> all = [] {
    std::vector<Kernel> kernels;
    for (const auto* code : detail::vector_kernels()) kernels.push_back(Kernel(code));
    kernels.push_back(Kernel(detail::scalar_kernel()));
    return kernels;
  }();
  return all;
}

Kernel Kernel::named(std::string_view name) {
  std::string names;
  for (const Kernel kernel : supported()) {
    if (kernel.name() == name) return kernel;
    names.append(names.empty() ? "" : ", ").append(kernel.name());
  }
  throw std::invalid_argument("no kernel named '" + std::string(name) +
                              "' runs on this CPU, which has " + names);
}

std::string_view Kernel::name() const { return code_->name; }

}  // namespace gridlaw::fast
