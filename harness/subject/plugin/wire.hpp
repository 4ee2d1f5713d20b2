#pragma once

#include <cstdint>
#include <cstring>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "harness/case/case.hpp"
#include "harness/case/profile.hpp"
#include "harness/subject/plugin/shape_cache.hpp"

// Steps and replies as bytes, between two processes of one program. The text protocol would cost a
// compiled engine several times what its answers do.
namespace gridlaw::wire {

/// A plug-in shares an address space with the bytes, and may have written over them.
struct Garbled : std::runtime_error {
  Garbled() : std::runtime_error("wrote over memory that is not its own") {}
};

class Writer {
 public:
  template <class Value>
    requires std::is_trivially_copyable_v<Value>
  void plain(const Value& value) {
    append(&value, sizeof value);
  }

  void text(std::string_view text);
  void rules(const std::vector<Rules>& list);
  void profile(const Profile& profile);
  void step(const Step& step);
  void reply(const Reply& reply);

  std::string_view bytes() const { return {buffer_.data(), size_}; }
  void clear() { size_ = 0; }

 private:
  void append(const void* data, std::size_t size) {
    if (size_ + size > buffer_.size()) buffer_.resize(2 * (size_ + size));
    if (size > 0) std::memcpy(buffer_.data() + size_, data, size);
    size_ += size;
  }

  void count(std::size_t count) { plain(static_cast<std::uint32_t>(count)); }
  void rule_set(const Rules& rules);
  void board(const RawBoard& board);
  void cells(const std::vector<Cell>& cells);
  void shapes(const std::vector<RawShape>& shapes);

  std::vector<char> buffer_;
  std::size_t size_ = 0;
};

/// Reads what a Writer wrote, in the same order. Throws Garbled for anything else.
class Reader {
 public:
  Reader(std::string_view bytes, ShapeCache& cache) : rest_(bytes), cache_(cache) {}

  bool done() const { return rest_.empty(); }

  template <class Value>
  Value plain() {
    Value value{};
    take(sizeof value).copy(reinterpret_cast<char*>(&value), sizeof value);
    return value;
  }

  /// One of the values from 0 to `last`.
  template <class Small>
  Small up_to(Small last) {
    const auto value = plain<std::uint8_t>();
    if (value > static_cast<std::uint8_t>(last)) throw Garbled();
    return static_cast<Small>(value);
  }

  std::string_view text() { return take(plain<std::uint32_t>()); }
  std::vector<Rules> rules();
  Profile profile();
  /// Overwrites the parts that its verb has.
  void step(Step& step);
  /// Fills a fresh reply.
  void reply(Reply& reply);

 private:
  std::string_view take(std::size_t size) {
    if (size > rest_.size()) throw Garbled();
    const std::string_view taken = rest_.substr(0, size);
    rest_.remove_prefix(size);
    return taken;
  }

  Rules rule_set();
  RawBoard board();
  std::vector<Cell> cells();
  std::vector<RawShape> shapes();

  std::string_view rest_;
  ShapeCache& cache_;
};

}  // namespace gridlaw::wire
