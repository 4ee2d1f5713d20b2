#include <benchmark/benchmark.h>

#include <array>
#include <string>
#include <utility>

#include "engines.hpp"
#include "measure.hpp"

namespace gridlaw::bench {
namespace {

template <class Engine, class... Extra>
auto maker(Extra... extra) {
  return [=](const Rules& rules, const std::vector<Shape>& shapes) {
    return Engine(rules, shapes, extra...);
  };
}

template <class Make>
void add_validation(const std::string& operation, const Rules& rules, const std::string& engine,
                    Mix mix, Make make) {
  benchmark::RegisterBenchmark((operation + "/" + rules.name() + "/" + engine).c_str(),
                               [=](benchmark::State& state) {
                                 const Workload& work = validations(rules, mix);
                                 measure_validate(state, make(rules, work.shapes), work);
                               });
}

template <int Side>
void add_tuned_size() {
  const Rules rules = fast::Tuned<Side>::rules();
  add_engine(rules, "baseline", maker<Baseline<Side>>());
  add_engine(rules, "reference", maker<Reference>());
  add_engine(rules, "general", maker<General<true>>());
  add_engine(rules, "scalar", maker<Scalar<Side>>());
  add_engine(rules, "batch", maker<Batch<Side>>(fast::Kernel::best()));
  // The first kernel is "batch", and the last is "scalar".
  const auto kernels = fast::Kernel::supported();
  for (std::size_t i = 1; i + 1 < kernels.size(); ++i) {
    add_engine(rules, "batch-" + std::string(kernels[i].name()), maker<Batch<Side>>(kernels[i]));
  }
  for (const bool playing : {false, true}) {
    const std::string name = (playing ? "play/" : "validate/") + rules.name() + "/floor";
    benchmark::RegisterBenchmark(name.c_str(), [=](benchmark::State& state) {
      const Workload& work = playing ? plays(rules) : validations(rules, Mix::realistic);
      measure_floor(state, Scalar<Side>(rules, work.shapes), work, playing);
    });
  }
  add_validation("validate-raw", rules, "general", Mix::realistic, maker<General<false>>());
  add_validation("validate-on-board", rules, "scalar", Mix::on_board, maker<Scalar<Side>>());
  add_validation("validate-on-board", rules, "prepared", Mix::on_board, maker<Prepared<Side>>());
  if constexpr (Side == 8) {
    add_validation("validate-on-board", rules, "mask-table", Mix::on_board, maker<MaskTable>());
  }
}

void add_outcomes() {
  const Rules rules(8, 8);
  for (const auto& [operation, mix] : {std::pair{"validate-legal", Mix::legal},
                                       {"validate-collision", Mix::collision},
                                       {"validate-out-of-bounds", Mix::out_of_bounds},
                                       {"validate-malformed", Mix::malformed}}) {
    // The baseline would accept a malformed shape.
    if (mix != Mix::malformed)
      add_validation(operation, rules, "baseline", mix, maker<Baseline<8>>());
    add_validation(operation, rules, "reference", mix, maker<Reference>());
    add_validation(operation, rules, "scalar", mix, maker<Scalar<8>>());
    add_validation(operation, rules, "batch", mix, maker<Batch<8>>(fast::Kernel::best()));
  }
}

template <int Side>
void add_other_size() {
  const Rules rules(Side, Side);
  add_validation("validate", rules, "baseline", Mix::realistic, maker<Baseline<Side>>());
  add_validation("validate", rules, "reference", Mix::realistic, maker<Reference>());
  add_validation("validate", rules, "general", Mix::realistic, maker<General<true>>());
}

}  // namespace
}  // namespace gridlaw::bench

int main(int argc, char** argv) {
  using namespace gridlaw::bench;
  benchmark::Initialize(&argc, argv);
  if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;
  benchmark::AddCustomContext("kernel", std::string(gridlaw::fast::Kernel::best().name()));
  add_tuned_size<8>();
  add_tuned_size<9>();
  add_tuned_size<10>();
  add_outcomes();
  add_other_size<16>();
  add_other_size<24>();
  add_other_size<32>();
  const std::size_t ran = benchmark::RunSpecifiedBenchmarks();
  benchmark::Shutdown();
  return ran == 0 ? 2 : 0;
}
