#pragma once

#include <benchmark/benchmark.h>

#include <string>

/// Registers "<name>/<side>", timing `action()`. `Main.cpp` reports each side of a name as a ratio
/// to its side "tensorlift".
template <class Action>
void addCase(const std::string &name, const std::string &side, const Action &action) {
  benchmark::RegisterBenchmark(name + "/" + side, [action](benchmark::State &state) {
    for ([[maybe_unused]] auto iteration : state) {
      auto result = action();
      benchmark::DoNotOptimize(result);
      benchmark::ClobberMemory();
    }
  });
}

void addOperationCases();
void addAccessorCases();
