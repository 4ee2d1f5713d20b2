#pragma once

#include <string>
#include <string_view>

#include <pugixml.hpp>

namespace gridlaw::html {

/// An element of the page. Markup can be made only by adding elements, so no text becomes any.
class Node {
 public:
  explicit Node(pugi::xml_node node) : node_(node) {}

  /// A new last child: "p", or with classes, "p.note.wide".
  Node add(std::string_view selector, std::string_view words = {}) const;

  /// These return this element.
  Node text(std::string_view words) const;
  Node set(const char* attribute, std::string_view value) const;
  Node set(const char* attribute, double value) const;

  /// Text with `code` between backquotes, as laws and messages write it.
  Node prose(std::string_view words) const;

  /// A section under a heading.
  Node section(std::string_view heading, std::string_view caption = {}) const;

  /// The body of a table with these headings, which scrolls by itself on a narrow screen.
  Node table(std::string_view classes, std::initializer_list<std::string_view> headings) const;

  /// A word with a sign before it, so that its colour is never the only cue.
  Node status(std::string_view word) const;

 private:
  pugi::xml_node node_;
};

}  // namespace gridlaw::html
