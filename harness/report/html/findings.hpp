#pragma once

#include "harness/report/html/node.hpp"
#include "harness/report/report.hpp"

namespace gridlaw::html {

/// A card with the law and the diagnosis. The caller may add to it before add_case().
Node add_finding_card(Node parent, const Report& report, const Finding& finding,
                      std::size_t number);

/// The steps to go through, what the engine printed, and how to replay it.
void add_case(Node card, const Report& report, const Finding& finding);

void add_crash(Node parent, const Crash& crash);

/// Text from an engine or a sanitizer, folded away. Nothing if there is none.
void add_output(Node parent, std::string_view heading, std::string_view output);

}  // namespace gridlaw::html
