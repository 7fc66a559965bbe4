// Runs all cases interleaved, and prints how many times faster tensorlift is than each peer.
#include "Compare.h"

#include <cstdio>
#include <map>
#include <vector>

namespace {

class RatioReporter : public benchmark::ConsoleReporter {
public:
  RatioReporter() : ConsoleReporter(OO_None) {}

  void ReportRuns(const std::vector<Run> &runs) override {
    for (const Run &run : runs) {
      if (run.aggregate_name != "median" && run.repetitions > 1)
        continue;
      const std::string &name = run.run_name.function_name;
      const size_t slash = name.rfind('/');
      nanoseconds_[name.substr(0, slash)][name.substr(slash + 1)] = run.GetAdjustedCPUTime();
    }
  }

  void Finalize() override {
    std::printf("%-32s %14s %14s %7s  %s\n", "median CPU time", "tensorlift ns", "peer ns", "ratio",
                "peer");
    for (const auto &[name, sides] : nanoseconds_) {
      const auto ours = sides.find("tensorlift");
      for (const auto &[side, time] : sides)
        if (ours != sides.end() && side != ours->first)
          std::printf("%-32s %14.1f %14.1f %6.2fx  %s\n", name.c_str(), ours->second, time,
                      time / ours->second, side.c_str());
    }
  }

private:
  std::map<std::string, std::map<std::string, double>> nanoseconds_;
};

} // namespace

int main(int argc, char **argv) {
  // Later flags win, so the command line can override these.
  std::string defaults[] = {"--benchmark_repetitions=15", "--benchmark_min_time=0.04s",
                            "--benchmark_enable_random_interleaving=true"};
  std::vector<char *> arguments{argv[0]};
  for (std::string &flag : defaults)
    arguments.push_back(flag.data());
  arguments.insert(arguments.end(), argv + 1, argv + argc);
  argc = static_cast<int>(arguments.size());
  benchmark::Initialize(&argc, arguments.data());
  if (benchmark::ReportUnrecognizedArguments(argc, arguments.data()))
    return 2;

  addOperationCases();
  addAccessorCases();
  RatioReporter reporter;
  benchmark::RunSpecifiedBenchmarks(&reporter);
  benchmark::Shutdown();
}
