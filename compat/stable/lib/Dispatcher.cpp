// Calls an operator by its name.
#include "Kernels.h"

#include <ATen/core/dispatch/Dispatcher.h>

#include <algorithm>
#include <ranges>

using namespace tensorlift::stable;

namespace c10 {

Dispatcher &Dispatcher::singleton() {
  static Dispatcher dispatcher;
  return dispatcher;
}

OperatorHandle Dispatcher::findSchemaOrThrow(const char *name, const char *overload) const {
  const std::string fullName = *overload ? str(name, '.', overload) : name;
  std::optional<std::string> schema = findSchema(fullName);
  TORCH_CHECK(schema, "Could not find schema for ", fullName,
              ". One that another library defines can be found only through Python")
  OperatorHandle handle;
  handle.name_ = name;
  handle.overload_ = overload;
  handle.schema_ = std::move(*schema);
  return handle;
}

void OperatorHandle::check(const Signature &signature) const {
  signature.checkAgainst(schema_);
  TORCH_CHECK_NOT_IMPLEMENTED(!signature.needsPython(), name_,
                              " cannot be called by name, since PyTorch's stable ABI cannot carry "
                              "a Scalar, a Generator or a tuple")
  // The shim converts the results with their types in reverse order.
  TORCH_CHECK_NOT_IMPLEMENTED(
      std::ranges::equal(signature.results, std::views::reverse(signature.results)), name_,
      " cannot be called by name, since PyTorch's stable ABI cannot return these types together")
}

void OperatorHandle::callBoxed(StableIValue *stack) const {
  tensorlift::stable::check(
      torch_call_dispatcher(name_.c_str(), overload_.c_str(), stack, kAbiVersion));
}

} // namespace c10
