#pragma once

#include <span>
#include <string_view>

namespace gridlaw {

/// A text file that CMake's gridlaw_embed() compiled in.
struct EmbeddedFile {
  std::string_view name;  ///< Its path from the project's root.
  std::string_view text;
};

}  // namespace gridlaw
