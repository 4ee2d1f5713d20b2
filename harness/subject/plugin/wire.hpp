#pragma once

#include <cstdint>
#include <cstring>
#include <map>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "harness/case/case.hpp"
#include "harness/subject/plugin/shape_cache.hpp"

// Steps and replies as bytes, between two processes of one program. The text protocol would cost a
// compiled engine several times what its answers do.
namespace gridlaw::wire {

/// A plug-in shares an address space with the bytes, and may have written over them.
struct Garbled : std::runtime_error {
  Garbled() : std::runtime_error("wrote over memory that is not its own") {}
};

/// Sent as its own bytes.
template <class Value>
concept Plain =
    std::is_scalar_v<Value> || std::same_as<Value, Cell> || std::same_as<Value, RawCell>;

class Writer {
 public:
  void put(const auto&... values) { (write(values), ...); }

  std::string_view bytes() const { return {buffer_.data(), size_}; }
  void clear() { size_ = 0; }

 private:
  void append(const void* data, std::size_t size) {
    if (size_ + size > buffer_.size()) buffer_.resize(2 * (size_ + size));
    if (size > 0) std::memcpy(buffer_.data() + size_, data, size);
    size_ += size;
  }

  void write(Plain auto value) { append(&value, sizeof value); }
  void write(const std::string& text);
  void write(const Rules& rules);
  void write(const RawBoard& board);
  void write(const RawShape& shape);
  void write(const Step& step);
  void write(const Reply& reply);

  template <class Item>
  void write(const std::vector<Item>& list) {
    put(static_cast<std::uint32_t>(list.size()));
    for (const Item& item : list) put(item);
  }
  template <class Key, class Item>
  void write(const std::map<Key, Item>& map) {
    put(static_cast<std::uint32_t>(map.size()));
    for (const auto& [key, item] : map) put(key, item);
  }

  std::vector<char> buffer_;
  std::size_t size_ = 0;
};

/// Reads what a Writer wrote, in the same order. Throws Garbled for anything else.
class Reader {
 public:
  Reader(std::string_view bytes, ShapeCache& cache) : rest_(bytes), cache_(cache) {}

  bool done() const { return rest_.empty(); }

  /// Of a step, it overwrites the parts that the verb has. A reply must be fresh.
  void get(auto&... values) { (read(values), ...); }

  template <class Value>
  Value take() {
    Value value{};
    read(value);
    return value;
  }

  /// One of the values from 0 to `last`.
  template <class Small>
  Small up_to(Small last) {
    const auto value = take<std::uint8_t>();
    if (value > static_cast<std::uint8_t>(last)) throw Garbled();
    return static_cast<Small>(value);
  }

 private:
  std::string_view next(std::size_t size) {
    if (size > rest_.size()) throw Garbled();
    const std::string_view taken = rest_.substr(0, size);
    rest_.remove_prefix(size);
    return taken;
  }

  void read(Plain auto& value) {
    next(sizeof value).copy(reinterpret_cast<char*>(&value), sizeof value);
  }
  void read(std::string& text);
  void read(Rules& rules);
  void read(RawBoard& board);
  void read(RawShape& shape);
  void read(Step& step);
  void read(Reply& reply);

  template <class Item>
  void read(std::vector<Item>& list) {
    list.clear();
    for (auto left = take<std::uint32_t>(); left > 0; --left) read(list.emplace_back());
  }
  template <class Key, class Item>
  void read(std::map<Key, Item>& map) {
    for (auto left = take<std::uint32_t>(); left > 0; --left) read(map[take<Key>()]);
  }

  std::string_view rest_;
  ShapeCache& cache_;
};

}  // namespace gridlaw::wire
