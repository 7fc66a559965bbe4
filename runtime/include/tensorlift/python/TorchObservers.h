// Keeps PyTorch's tensors in step with the storages whose memory they share.
#pragma once

#include <tensorlift/python/Autograd.h>
#include <tensorlift/python/CallScope.h>

#pragma GCC visibility push(hidden)
namespace tensorlift::python {

/// Raises the version counter of a PyTorch tensor at each write to the storage.
class VersionCounter : public StorageObserver {
public:
  explicit VersionCounter(pybind11::object tensor) : tensor_(std::move(tensor)) {}

  ~VersionCounter() override {
    if (!holdsGil())
      PendingCalls::add([tensor = tensor_.release()] { tensor.dec_ref(); });
  }

  /// Gives `exported`, which is `source` in PyTorch, the version counter of the storage.
  static pybind11::object share(const Tensor &source, const pybind11::object &exported) {
    // An inference tensor has no counter, and autograd refuses to save it.
    if (isInferenceModeEnabled())
      return exported;
    StorageImpl &storage = *source.storage().unsafeGetStorageImpl();
    // The counter belongs to an empty tensor, since `exported` would keep the storage alive.
    pybind11::object empty = exported.attr("new_empty")(0);
    if (!storage.observer())
      storage.set_observer(std::make_unique<VersionCounter>(std::move(empty)));
    const auto *counter = dynamic_cast<const VersionCounter *>(storage.observer());
    TENSORLIFT_INTERNAL_ASSERT(counter);
    // `detach` shares the counter, and assigning to `data` keeps it.
    pybind11::object result = counter->tensor_.attr("detach")();
    result.attr("data") = exported;
    return result;
  }

  void beforeAccess() override {}

  void beforeWrite(StorageImpl &storage) override {
    if (holdsGil())
      return incrementVersion(tensor_);
    if (pending_.exchange(true))
      return;
    PendingCalls::add([this, owner = intrusive_ptr<StorageImpl>::reclaim_copy(&storage)] {
      pending_ = false;
      incrementVersion(tensor_);
    });
  }

protected:
  const pybind11::object &tensor() const { return tensor_; }

private:
  pybind11::object tensor_;
  std::atomic<bool> pending_{false};
};

/// The PyTorch tensor that a storage was imported from. C++ may keep the storage after the call,
/// so it is checked again whenever Python has had the chance to change it.
class TorchArgument final : public VersionCounter {
public:
  TorchArgument(const Tensor &imported, pybind11::handle array)
      : VersionCounter(pybind11::reinterpret_borrow<pybind11::object>(array)),
        first_(imported.const_data_ptr()), type_(imported.scalar_type()), sizes_(imported.sizes()),
        strides_(imported.strides()),
        checkedAt_(CallScope::current() ? CallScope::returnCount() : 0) {}

  static void attach(const Tensor &imported, pybind11::handle array) {
    imported.unsafeGetTensorImpl()->set_requires_grad(requiresGrad(array));
    imported.storage().unsafeGetStorageImpl()->set_observer(
        std::make_unique<TorchArgument>(imported, array));
  }

  /// Null unless `tensor` views an argument from PyTorch.
  static const TorchArgument *of(const Tensor &tensor) {
    return dynamic_cast<const TorchArgument *>(tensor.storage().observer());
  }

  /// `source`, which views this argument, as the argument itself or as PyTorch's own view of it.
  pybind11::object view(const Tensor &source) const {
    if (source.unsafeGetTensorImpl()->python_role() == PythonRole::Argument)
      return tensor();
    checkUnchanged();
    static const pybind11::handle offset = PyUnicode_InternFromString("storage_offset");
    static const pybind11::handle asStrided = PyUnicode_InternFromString("as_strided");
    // Our storage begins at the argument's first element, and PyTorch's may begin earlier.
    const int64_t skipped =
        callMethod(tensor(), offset).cast<int64_t>() * static_cast<int64_t>(elementSize(type_));
    TENSORLIFT_CHECK_BUFFER(skipped % source.element_size() == 0, "cannot view ", type_, " as ",
                            source.scalar_type(), " from byte ", skipped,
                            " of PyTorch's storage; return a clone()");
    return callMethod(baseFor(source), asStrided, toTuple(source.sizes()),
                      toTuple(source.strides()),
                      pybind11::int_(skipped / source.element_size() + source.storage_offset()));
  }

  void beforeAccess() override {
    if (checkedAt_.load(std::memory_order_relaxed) == CallScope::returnCount() || !holdsGil())
      return;
    refuseToDropGradient(tensor());
    checkUnchanged();
    // The end of the scope is what makes this check expire.
    if (CallScope::enter(Framework::of(pybind11::type::handle_of(tensor()))))
      checkedAt_.store(CallScope::returnCount(), std::memory_order_relaxed);
  }

private:
  static pybind11::tuple toTuple(IntArrayRef values) {
    pybind11::tuple tuple(values.size());
    for (size_t i = 0; i < values.size(); ++i)
      tuple[i] = values[i];
    return tuple;
  }

  /// A tensor on PyTorch's storage, with the dtype and the `requires_grad` of `source`.
  pybind11::object baseFor(const Tensor &source) const {
    if (source.scalar_type() != type_)
      return emptyView(tensor()).attr("view")(torchDtype(source.scalar_type()));
    return source.requires_grad() || !requiresGrad(tensor()) ? tensor() : tensor().attr("detach")();
  }

  static pybind11::object torchDtype(ScalarType type) {
    const DLDataType code = getDLDataType(type);
    if (code.code == kDLBool)
      return torchModule().attr("bool");
    const char *kind = code.code == kDLInt       ? "int"
                       : code.code == kDLUInt    ? "uint"
                       : code.code == kDLBfloat  ? "bfloat"
                       : code.code == kDLComplex ? "complex"
                                                 : "float";
    return torchModule().attr(str(kind, int{code.bits}).c_str());
  }

  bool isUnchanged() const {
    static const pybind11::handle shape = PyUnicode_InternFromString("shape");
    static const pybind11::handle stride = PyUnicode_InternFromString("stride");
    static const pybind11::handle dataPtr = PyUnicode_InternFromString("data_ptr");
    if (!toTuple(sizes_).equal(tensor().attr(shape)))
      return false;
    if (!first_)
      return true;
    const pybind11::tuple strides = callMethod(tensor(), stride);
    // DLPack may report any stride for a dimension of size one.
    for (size_t d = 0; d < sizes_.size(); ++d)
      if (sizes_[d] > 1 && strides[d].cast<int64_t>() != strides_[d])
        return false;
    return callMethod(tensor(), dataPtr).cast<uintptr_t>() == reinterpret_cast<uintptr_t>(first_);
  }

  void checkUnchanged() const {
    TENSORLIFT_CHECK(isUnchanged(), "Python has changed the shape or the memory of a tensor since ",
                     "it was passed in with sizes ", IntArrayRef(sizes_),
                     "; pass it in again, or keep a clone() of it");
  }

  const void *first_;
  ScalarType type_;
  DimVector sizes_;
  DimVector strides_;
  std::atomic<uint64_t> checkedAt_;
};

} // namespace tensorlift::python
#pragma GCC visibility pop
