#include "DispatchModes.h"

#include "CPython.h"

namespace tensorlift::stable {
namespace {

thread_local int compositeKernels = 0;

} // namespace

bool mayHaveDispatchMode() {
  if (!python::Gil::isHeld())
    return compositeKernels != 0;
  static python::Cached countModes;
  return python::Object::steal(
             PyObject_CallNoArgs(countModes.torch("_C._len_torch_dispatch_stack")))
      .isTrue();
}

CompositeKernel::CompositeKernel() { ++compositeKernels; }
CompositeKernel::~CompositeKernel() { --compositeKernels; }

} // namespace tensorlift::stable
