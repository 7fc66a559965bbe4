// Makes generators, and saves and restores their state.
#include <ATen/CPUGeneratorImpl.h>
#include <tensorlift/stable/Python.h>

using namespace tensorlift::stable::python;

at::Generator at::detail::createCPUGenerator(uint64_t seed) {
  const Gil gil("createCPUGenerator");
  auto generator = cast<Generator>(torchAttr("Generator").call());
  generator.set_current_seed(seed);
  return generator;
}

const at::Generator &at::detail::getDefaultCPUGenerator() {
  const Gil gil("getDefaultCPUGenerator");
  // Never freed, since Python may be gone by then.
  static const auto *generator = new Generator(cast<Generator>(torchAttr("default_generator")));
  return *generator;
}

uint64_t at::Generator::seed() {
  const Gil gil("Generator::seed");
  return cast<Scalar>(toPython(*this).attr("seed").call()).toUInt64();
}

at::Tensor at::Generator::get_state() const {
  const Gil gil("Generator::get_state");
  return cast<Tensor>(toPython(*this).attr("get_state").call());
}

void at::Generator::set_state(const Tensor &state) {
  const Gil gil("Generator::set_state");
  toPython(*this).attr("set_state").call(toPython(state));
}

at::Generator at::Generator::clone() const {
  const Gil gil("Generator::clone");
  return cast<Generator>(toPython(*this).attr("clone_state").call());
}
