// PyTorch's global settings. The stable ABI has none of them, so they are read through Python.
#pragma once

#include <ATen/CPUGeneratorImpl.h>
#include <ATen/core/Tensor.h>

namespace at {
inline namespace stable_abi {

enum class Float32MatmulPrecision : uint8_t { HIGHEST, HIGH, MEDIUM };

class Context {
public:
  TENSORLIFT_CALLS_PYTHON static bool hasCUDA();
  TENSORLIFT_CALLS_PYTHON static bool hasCuDNN();
  TENSORLIFT_CALLS_PYTHON static bool hasMKL();
  TENSORLIFT_CALLS_PYTHON static bool hasOpenMP();
  TENSORLIFT_CALLS_PYTHON bool deterministicAlgorithms() const;
  TENSORLIFT_CALLS_PYTHON bool deterministicAlgorithmsWarnOnly() const;
  TENSORLIFT_CALLS_PYTHON bool deterministicCuDNN() const;
  TENSORLIFT_CALLS_PYTHON bool benchmarkCuDNN() const;
  TENSORLIFT_CALLS_PYTHON bool userEnabledCuDNN() const;
  TENSORLIFT_CALLS_PYTHON bool allowTF32CuBLAS() const;
  TENSORLIFT_CALLS_PYTHON bool allowTF32CuDNN() const;
  TENSORLIFT_CALLS_PYTHON bool allowFP16AccumulationCuBLAS() const;
  TENSORLIFT_CALLS_PYTHON Float32MatmulPrecision float32MatmulPrecision() const;
  TENSORLIFT_CALLS_PYTHON void setAllowTF32CuBLAS(bool allowed);
  TENSORLIFT_CALLS_PYTHON void setAllowTF32CuDNN(bool allowed);
  TENSORLIFT_CALLS_PYTHON void setBenchmarkCuDNN(bool enabled);
  TENSORLIFT_CALLS_PYTHON void setDeterministicCuDNN(bool enabled);
  /// Throws or warns if the user has asked for deterministic algorithms.
  TENSORLIFT_CALLS_PYTHON static void alertNotDeterministic(std::string_view caller);
  TENSORLIFT_CALLS_PYTHON void lazyInitDevice(DeviceType type);
};

inline Context &globalContext() {
  static Context context;
  return context;
}

TENSORLIFT_CALLS_PYTHON inline bool hasCUDA() { return Context::hasCUDA(); }
TENSORLIFT_CALLS_PYTHON inline bool hasMKL() { return Context::hasMKL(); }
TENSORLIFT_CALLS_PYTHON inline bool hasOpenMP() { return Context::hasOpenMP(); }
TENSORLIFT_CALLS_PYTHON void manual_seed(uint64_t seed);

} // namespace stable_abi
} // namespace at
