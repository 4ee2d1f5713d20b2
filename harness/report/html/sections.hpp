#pragma once

#include <functional>
#include <span>

#include "harness/report/html/node.hpp"
#include "harness/report/report.hpp"

// The parts of the page below the verdict.
namespace gridlaw::html {

void add_error(Node parent, const Report& report);

bool has_notes(const Report& report);
void add_notes(Node parent, const Report& report);

void add_findings(Node parent, const Report& report);
void add_laws(Node parent, const Report& report);

Node add_situations_section(Node parent);
void add_situations(Node section, const Report& report);

/// An engine's letter, and what the user called it, or its own name where that is too long.
void add_engine_label(Node parent, std::span<const Report> reports, std::size_t engine);

void add_engines(Node parent, std::span<const Report> reports);
void add_matrix(Node parent, std::span<const Report> reports);

/// The whole page. `add_results`, if given, stands in place of the findings of several engines.
std::string page(std::span<const Report> reports, const std::string& verdict,
                 const std::function<void(Node)>& add_results = {});

}  // namespace gridlaw::html
