#include "CPython.h"

#include <tensorlift/stable/DispatchModes.h>

namespace tensorlift::stable {
namespace {

thread_local struct {
  int scopes = 0;
  std::optional<bool> hasMode;
} calls;

} // namespace

bool mayHaveDispatchMode() {
  if (calls.hasMode)
    return *calls.hasMode;
  if (!python::Gil::isHeld())
    return calls.scopes != 0;
  static python::Cached countModes;
  const bool hasMode =
      python::Object::steal(PyObject_CallNoArgs(countModes.torch("_C._len_torch_dispatch_stack")))
          .isTrue();
  if (calls.scopes != 0)
    calls.hasMode = hasMode;
  return hasMode;
}

DispatchModeScope::DispatchModeScope() { calls = {calls.scopes + 1, std::nullopt}; }
DispatchModeScope::~DispatchModeScope() { calls = {calls.scopes - 1, std::nullopt}; }

} // namespace tensorlift::stable
