#pragma once

#include <cstring>
#include <functional>
#include <string>
#include <string_view>
#include <unordered_map>

#include "harness/case/raw.hpp"

namespace gridlaw {

/// Shapes from the bytes of their cells. Making a RawShape costs more than most steps do, and the
/// same few pieces come again and again.
class ShapeCache {
 public:
  /// Lasts until the next call.
  const RawShape& from_bytes(std::string_view bytes) {
    if (const auto known = shapes_.find(bytes); known != shapes_.end()) return known->second;
    if (shapes_.size() == most_shapes) shapes_.clear();
    Shape cells(bytes.size() / sizeof(Cell));
    if (!cells.empty()) std::memcpy(cells.data(), bytes.data(), cells.size() * sizeof(Cell));
    return shapes_.emplace(bytes, RawShape(cells)).first->second;
  }

 private:
  static constexpr std::size_t most_shapes = 1024;

  struct Hash : std::hash<std::string_view> {
    using is_transparent = void;
  };

  std::unordered_map<std::string, RawShape, Hash, std::equal_to<>> shapes_;
};

}  // namespace gridlaw
