#include "harness/report/html/node.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "harness/support/text.hpp"

namespace gridlaw::html {

Node Node::add(std::string_view selector, std::string_view words) const {
  const std::string tag(take_until(selector, '.'));
  const Node child(pugi::xml_node(node_).append_child(tag.c_str()));
  std::string classes(selector);
  std::ranges::replace(classes, '.', ' ');
  if (!classes.empty()) child.set("class", classes);
  return child.text(words);
}

Node Node::text(std::string_view words) const {
  if (words.empty()) return *this;
  pugi::xml_node(node_).append_child(pugi::node_pcdata).set_value(printable_lines(words).c_str());
  return *this;
}

Node Node::set(const char* attribute, std::string_view value) const {
  pugi::xml_node(node_).append_attribute(attribute) = printable_lines(value).c_str();
  return *this;
}

Node Node::set(const char* attribute, double value) const {
  return set(attribute, fmt::format("{:.5g}", value));
}

Node Node::prose(std::string_view words) const {
  if (std::ranges::count(words, '`') % 2 != 0) return text(words);
  while (!words.empty()) {
    text(take_until(words, '`'));
    if (!words.empty()) add("code", take_until(words, '`'));
  }
  return *this;
}

Node Node::section(std::string_view heading, std::string_view caption) const {
  const Node child = add("section");
  child.add("h2", heading);
  if (!caption.empty()) child.add("p.caption").prose(caption);
  return child;
}

Node Node::table(std::string_view classes, std::initializer_list<std::string_view> headings) const {
  const Node child = add("div.card.scroll").add("table").set("class", classes);
  const Node head = child.add("thead").add("tr");
  for (const std::string_view heading : headings) head.add("th", heading).set("scope", "col");
  return child.add("tbody");
}

Node Node::status(std::string_view word) const {
  const bool good = word == "passed" || word == "right";
  const bool bad = word == "failed" || word == "wrong";
  const bool odd = word == "tolerated" || word == "not checked";
  const Node child = add(good  ? "span.status.good"
                         : bad ? "span.status.bad"
                         : odd ? "span.status.odd"
                               : "span.status");
  child.add("span.sign", good ? "✓" : bad ? "✕" : odd ? "!" : "–").set("aria-hidden", "true");
  return child.text(word);
}

}  // namespace gridlaw::html
