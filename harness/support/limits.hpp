#pragma once

#include <cstddef>

// Input past these is refused by name.
namespace gridlaw::limits {

inline constexpr std::size_t shape_offsets = 1024;
inline constexpr std::size_t case_steps = 100'000;
inline constexpr std::size_t file_bytes = std::size_t{16} << 20;
inline constexpr int json_depth = 32;
inline constexpr std::size_t reply_bytes = std::size_t{1} << 20;
inline constexpr std::size_t formula_length = 1000;
inline constexpr std::size_t tray_pieces = 3;  ///< That gridlaw deals.
inline constexpr int tray_size = 8;            ///< That an engine deals.

}  // namespace gridlaw::limits
