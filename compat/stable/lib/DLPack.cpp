// Trades tensors with other libraries, through the capsules of Python.
#include "CPython.h"

struct DLManagedTensor;

namespace at {
inline namespace stable_abi {

using namespace ::tensorlift::stable::python;

DLManagedTensor *toDLPack(const Tensor &tensor) {
  const Gil gil("toDLPack");
  const Object capsule = torchAttr("utils.dlpack.to_dlpack").call(toPython(tensor));
  void *managed = PyCapsule_GetPointer(capsule.get(), "dltensor");
  // Under this name the capsule no longer owns what it points to.
  if (!managed || PyCapsule_SetName(capsule.get(), "used_dltensor") != 0)
    throwPythonError();
  return static_cast<DLManagedTensor *>(managed);
}

Tensor fromDLPack(DLManagedTensor *source) {
  const Gil gil("fromDLPack");
  return cast<Tensor>(
      torchAttr("from_dlpack").call(Object::steal(PyCapsule_New(source, "dltensor", nullptr))));
}

} // namespace stable_abi
} // namespace at
