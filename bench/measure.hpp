#pragma once

#include <benchmark/benchmark.h>

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <span>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "workload.hpp"

// The four operations, for any engine of engines.hpp. Each answers its whole workload once and
// checks that against the reference before it is timed.
namespace gridlaw::bench {

template <class Engine>
concept TakesBatches = Engine::takes_batches;

template <class Engine>
concept PreparesMoves = requires { typename Engine::Move; };

/// Ends the program, so that no figure is ever taken from an engine that is wrong.
inline void require_right(bool right, const char* operation, const Rules& rules,
                          std::size_t input) {
  if (right) return;
  std::fprintf(stderr, "%s on %s differs from the reference at input %zu\n", operation,
               rules.name().c_str(), input);
  std::exit(EXIT_FAILURE);
}

template <class Pass>
void time_passes(benchmark::State& state, std::uint64_t items, const Pass& pass) {
  for ([[maybe_unused]] auto iteration : state) {
    pass();
    benchmark::ClobberMemory();
  }
  state.SetItemsProcessed(state.iterations() * static_cast<std::int64_t>(items));
}

template <class Engine>
std::vector<typename Engine::State> pack_all(const Engine& engine, const Workload& work) {
  std::vector<typename Engine::State> boards;
  boards.reserve(work.boards.size());
  for (const Board& board : work.boards) boards.push_back(engine.pack(board));
  return boards;
}

// A pass takes spans by value: were it to read them from vectors, each store of a byte would make
// the compiler load every pointer again.

template <class Engine, class State>
[[gnu::noinline]] void can_all(const Engine& engine, std::span<const State> boards,
                               std::span<const std::uint8_t> pieces, std::span<const Cell> anchors,
                               std::span<std::uint8_t> legal) {
  if constexpr (TakesBatches<Engine>) {
    engine.can(boards, pieces, anchors, legal);
  } else {
    for (std::size_t i = 0; i < boards.size(); ++i) {
      legal[i] = engine.can(boards[i], pieces[i], anchors[i]);
    }
  }
}

template <class Engine, class State, class Move>
[[gnu::noinline]] void can_all(const Engine& engine, std::span<const State> boards,
                               std::span<const Move> moves, std::span<std::uint8_t> legal) {
  for (std::size_t i = 0; i < boards.size(); ++i) legal[i] = engine.can(boards[i], moves[i]);
}

template <class Engine, class State, class Moves>
[[gnu::noinline]] void anchors_all(const Engine& engine, std::span<const State> boards,
                                   std::span<const std::uint8_t> pieces, std::span<Moves> moves) {
  if constexpr (TakesBatches<Engine>) {
    engine.anchors(boards, pieces, moves);
  } else {
    for (std::size_t i = 0; i < boards.size(); ++i) moves[i] = engine.anchors(boards[i], pieces[i]);
  }
}

template <class Engine, class State>
[[gnu::noinline]] void play_all(const Engine& engine, std::span<const State> boards,
                                std::span<const std::uint8_t> pieces, std::span<const Cell> anchors,
                                std::span<State> after, std::span<std::uint8_t> legal) {
  if constexpr (TakesBatches<Engine>) {
    engine.play(boards, pieces, anchors, after, legal);
  } else {
    for (std::size_t i = 0; i < boards.size(); ++i) {
      legal[i] = engine.play(boards[i], pieces[i], anchors[i], after[i]);
    }
  }
}

/// The moves in the form that the engine takes, as the arguments of can_all().
template <class Engine>
auto moves_for(const Engine& engine, const Workload& work) {
  if constexpr (PreparesMoves<Engine>) {
    std::vector<typename Engine::Move> moves;
    moves.reserve(work.pieces.size());
    for (std::size_t i = 0; i < work.pieces.size(); ++i) {
      moves.push_back(engine.prepare(work.pieces[i], work.anchors[i]));
    }
    return std::tuple(std::move(moves));
  } else {
    return std::tie(work.pieces, work.anchors);
  }
}

template <class Engine>
void measure_validate(benchmark::State& state, const Engine& engine, const Workload& work) {
  const auto boards = pack_all(engine, work);
  std::vector<std::uint8_t> legal(boards.size());
  const auto moves = moves_for(engine, work);
  const auto ask = [&](const auto&... parts) {
    can_all(engine, std::span(boards), std::span(parts)..., legal);
  };
  const auto pass = [&] { std::apply(ask, moves); };
  pass();
  for (std::size_t i = 0; i < boards.size(); ++i) {
    require_right(legal[i] == work.legal[i], "validate", work.rules, i);
  }
  time_passes(state, boards.size(), pass);
}

template <class Engine>
void measure_anchors(benchmark::State& state, const Engine& engine, const Workload& work) {
  const auto boards = pack_all(engine, work);
  std::vector<typename Engine::Moves> moves(boards.size());
  const auto pass = [&] { anchors_all(engine, std::span(boards), work.pieces, std::span(moves)); };
  pass();
  for (std::size_t i = 0; i < boards.size(); ++i) {
    require_right(engine.unpack(moves[i]) == work.answers[i], "anchors", work.rules, i);
  }
  time_passes(state, boards.size(), pass);
}

template <class Engine>
void measure_play(benchmark::State& state, const Engine& engine, const Workload& work) {
  const auto boards = pack_all(engine, work);
  auto after = boards;
  std::vector<std::uint8_t> legal(boards.size());
  const auto pass = [&] {
    play_all(engine, std::span(boards), work.pieces, work.anchors, std::span(after), legal);
  };
  pass();
  for (std::size_t i = 0; i < boards.size(); ++i) {
    const bool right = legal[i] == work.legal[i] && engine.unpack(after[i]) == work.answers[i];
    require_right(right, "play", work.rules, i);
  }
  time_passes(state, boards.size(), pass);
}

/// What no batch can beat: reading each input once and writing each output, at the C library's
/// pace.
template <class Engine>
void measure_floor(benchmark::State& state, const Engine& engine, const Workload& work,
                   bool plays) {
  const auto boards = pack_all(engine, work);
  auto after = boards;
  std::vector<std::uint8_t> legal(boards.size());
  const auto read = [](const auto& inputs) {
    const void* same = inputs.data();
    benchmark::DoNotOptimize(same);
    benchmark::DoNotOptimize(std::memcmp(inputs.data(), same, std::span(inputs).size_bytes()));
  };
  time_passes(state, boards.size(), [&] {
    if (plays) after = boards;
    if (!plays) read(boards);
    read(work.pieces);
    read(work.anchors);
    benchmark::DoNotOptimize(std::memset(legal.data(), 1, legal.size()));
  });
}

template <class Engine>
void measure_perft(benchmark::State& state, const Engine& engine, const Searches& searches) {
  std::vector<typename Engine::State> boards;
  boards.reserve(searches.roots.size());
  for (const auto& root : searches.roots) boards.push_back(engine.pack(root.board));
  std::vector<std::uint64_t> nodes(boards.size());
  const auto pass = [&] {
    for (std::size_t i = 0; i < boards.size(); ++i) {
      nodes[i] = engine.perft(boards[i], searches.roots[i].pieces);
    }
  };
  pass();
  for (std::size_t i = 0; i < boards.size(); ++i) {
    require_right(nodes[i] == searches.roots[i].nodes, "perft", searches.rules, i);
  }
  time_passes(state, searches.nodes, pass);
}

/// Registers OPERATION/RULES/ENGINE for the four operations. `make` takes the rules and the shapes.
template <class Make>
void add_engine(const Rules& rules, const std::string& name, Make make) {
  const auto add = [&](const std::string& operation, auto run) {
    benchmark::RegisterBenchmark((operation + "/" + rules.name() + "/" + name).c_str(), run);
  };
  add("validate", [=](benchmark::State& state) {
    const Workload& work = validations(rules, Mix::realistic);
    measure_validate(state, make(rules, work.shapes), work);
  });
  add("anchors", [=](benchmark::State& state) {
    const Workload& work = listings(rules);
    measure_anchors(state, make(rules, work.shapes), work);
  });
  add("play", [=](benchmark::State& state) {
    const Workload& work = plays(rules);
    measure_play(state, make(rules, work.shapes), work);
  });
  add("perft", [=](benchmark::State& state) {
    const Searches& work = searches(rules);
    measure_perft(state, make(rules, work.shapes), work);
  });
}

}  // namespace gridlaw::bench
