#include "harness/support/encoding.hpp"

#include <rapidjson/encodedstream.h>
#include <rapidjson/stringbuffer.h>

#include "harness/support/errors.hpp"

namespace gridlaw {

std::string as_utf8(std::string_view bytes) {
  using namespace rapidjson;
  MemoryStream memory(bytes.data(), bytes.size());
  AutoUTFInputStream<unsigned, MemoryStream> input(memory);
  if (input.GetType() == kUTF8) return std::string(bytes.substr(input.HasBOM() ? 3 : 0));
  StringBuffer text;
  while (input.Peek() != 0 || input.Tell() < bytes.size()) {
    if (!Transcoder<AutoUTF<unsigned>, UTF8<>>::Transcode(input, text))
      throw InputError("the text is not valid UTF-16 or UTF-32");
  }
  return {text.GetString(), text.GetSize()};
}

}  // namespace gridlaw
