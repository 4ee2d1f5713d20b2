#include "harness/support/encoding.hpp"

#include <rapidjson/encodedstream.h>

#include "harness/support/errors.hpp"

namespace gridlaw {
namespace {

/// RapidJSON 1.1's own buffer adds to a null pointer, which the sanitizers refuse.
struct Output {
  using Ch = char;
  std::string bytes;
  void Put(char byte) { bytes += byte; }  // NOLINT(readability-identifier-naming)
};

}  // namespace

std::string as_utf8(std::string_view bytes) {
  using namespace rapidjson;
  MemoryStream memory(bytes.data(), bytes.size());
  AutoUTFInputStream<unsigned, MemoryStream> input(memory);
  if (input.GetType() == kUTF8) return std::string(bytes.substr(input.HasBOM() ? 3 : 0));
  Output text;
  while (input.Peek() != 0 || input.Tell() < bytes.size()) {
    if (!Transcoder<AutoUTF<unsigned>, UTF8<>>::Transcode(input, text))
      throw InputError("the text is not valid UTF-16 or UTF-32");
  }
  return text.bytes;
}

std::string to_utf8(std::u32string_view text) {
  Output output;
  for (const char32_t c : text) rapidjson::UTF8<>::Encode(output, c);
  return output.bytes;
}

}  // namespace gridlaw
