// Case files and known-findings files: refused with a cause, or written back as they were read.
#include "fuzz/driver/target.hpp"
#include "harness/case/case_file.hpp"
#include "harness/model/admission.hpp"
#include "harness/triage/known.hpp"

namespace gridlaw::fuzz {
namespace {

void case_file(std::string_view text) {
  Case script;
  if (!accepts([&] { script = parse_case(text); })) return;
  const std::string written = format_case(script);
  Case again;
  if (!accepts([&] { again = parse_case(written); }) || format_case(again) != written)
    fail("a case is read as it was written", written);

  // Whatever is read goes on to be sorted into the steps that an engine may be sent.
  const Offer offer(full_profile("any"));
  const Admitted admitted = admit(offer, script);
  require(admitted.script.steps.size() + admitted.omitted.size() == script.steps.size(),
          "each step is either admitted or omitted");
}

void known_file(std::string_view text) {
  std::vector<KnownFinding> entries;
  if (!accepts([&] { entries = parse_known(text); })) return;
  const std::string written = format_known(entries);
  if (!accepts([&] { entries = parse_known(written); }) || format_known(entries) != written)
    fail("known findings are read as they were written", written);
}

void check(Bytes input) {
  case_file(as_text(input));
  known_file(as_text(input));
}

}  // namespace

std::unique_ptr<Target> make_target(Arguments) { return target_of(check); }

}  // namespace gridlaw::fuzz
