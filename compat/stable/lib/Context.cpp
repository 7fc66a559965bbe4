// The settings, guards and generators that only Python can reach.
#include "CPython.h"

#include <ATen/Context.h>

namespace {

using namespace tensorlift::stable::python;

bool ask(const char *function) {
  const Gil gil(function);
  return torchAttr(function).call().isTrue();
}

void tell(const char *function, const c10::Scalar &value) {
  const Gil gil(function);
  torchAttr(function).call(toPython(value));
}

} // namespace

namespace c10 {
inline namespace stable_abi {

PythonContext::PythonContext(const char *name, std::optional<bool> argument) {
  const Gil gil(name);
  Object manager = argument ? torchAttr(name).call(toPython(*argument)) : torchAttr(name).call();
  manager.attr("__enter__").call();
  manager_ = manager.release();
}

PythonContext::~PythonContext() {
  // This thread has had the GIL for the same guard, so whoever waits for it does not hold it.
  const Worker worker;
  const Gil gil("leaving a guard");
  Object::steal(static_cast<PyObject *>(manager_)).attr("__exit__").call({none(), none(), none()});
}

bool InferenceMode::is_enabled() { return ask("is_inference_mode_enabled"); }

void set_default_dtype(caffe2::TypeMeta type) {
  const Gil gil("set_default_dtype");
  torchAttr("set_default_dtype").call(toPython(type.toScalarType()));
}

} // namespace stable_abi
} // namespace c10

namespace at {
inline namespace stable_abi {

bool Context::hasCUDA() { return ask("cuda.is_available"); }
bool Context::hasCuDNN() { return ask("backends.cudnn.is_available"); }
bool Context::hasMKL() { return ask("backends.mkl.is_available"); }
bool Context::hasOpenMP() { return ask("backends.openmp.is_available"); }
bool Context::deterministicAlgorithms() const {
  return ask("are_deterministic_algorithms_enabled");
}
bool Context::deterministicAlgorithmsWarnOnly() const {
  return ask("is_deterministic_algorithms_warn_only_enabled");
}
bool Context::deterministicCuDNN() const { return ask("_C._get_cudnn_deterministic"); }
bool Context::benchmarkCuDNN() const { return ask("_C._get_cudnn_benchmark"); }
bool Context::userEnabledCuDNN() const { return ask("_C._get_cudnn_enabled"); }
bool Context::allowTF32CuBLAS() const { return ask("_C._get_cublas_allow_tf32"); }
bool Context::allowTF32CuDNN() const { return ask("_C._get_cudnn_allow_tf32"); }
bool Context::allowFP16AccumulationCuBLAS() const {
  return ask("_C._get_cublas_allow_fp16_accumulation");
}

Float32MatmulPrecision Context::float32MatmulPrecision() const {
  using enum Float32MatmulPrecision;
  const Gil gil("float32MatmulPrecision");
  const std::string name = torchAttr("get_float32_matmul_precision").call().str();
  return name == "highest" ? HIGHEST : name == "high" ? HIGH : MEDIUM;
}

void Context::setAllowTF32CuBLAS(bool allowed) { tell("_C._set_cublas_allow_tf32", allowed); }
void Context::setAllowTF32CuDNN(bool allowed) { tell("_C._set_cudnn_allow_tf32", allowed); }
void Context::setBenchmarkCuDNN(bool enabled) { tell("_C._set_cudnn_benchmark", enabled); }
void Context::setDeterministicCuDNN(bool enabled) { tell("_C._set_cudnn_deterministic", enabled); }

void Context::alertNotDeterministic(std::string_view caller) {
  if (!globalContext().deterministicAlgorithms())
    return;
  const std::string text = str(caller, " does not have a deterministic implementation, but you set "
                                       "'torch.use_deterministic_algorithms(True)'");
  TORCH_CHECK(globalContext().deterministicAlgorithmsWarnOnly(), text)
  TORCH_WARN(text)
}

void Context::lazyInitDevice(DeviceType type) {
  if (type == kCUDA)
    ask("cuda.init");
}

void manual_seed(uint64_t seed) { tell("manual_seed", seed); }

Device Generator::device() const {
  const Gil gil("Generator::device");
  return toPython(*this).attr("device").str();
}

uint64_t Generator::current_seed() const {
  const Gil gil("Generator::current_seed");
  return cast<Scalar>(toPython(*this).attr("initial_seed").call()).toUInt64();
}

void Generator::set_current_seed(uint64_t seed) {
  const Gil gil("Generator::set_current_seed");
  toPython(*this).attr("manual_seed").call(toPython(seed));
}

} // namespace stable_abi
} // namespace at
