// The methods of a tensor that have no schema, or that need no operator.
#include "Shape.h"

#include <ATen/Functions.h>
#include <c10/core/Stream.h>
#include <tensorlift/stable/Python.h>

#include <cstdio>

namespace at {

using namespace ::tensorlift::stable;
namespace shape = ::tensorlift::detail;

namespace {

/// Whether the strides grow in the order of channels last, with or without gaps. A shape that would
/// fit the plain order as well does not count.
bool resemblesChannelsLast(IntArrayRef sizes, IntArrayRef strides) {
  int64_t least = 0;
  const auto follows = [&](size_t dim) {
    const bool fits = sizes[dim] != 0 && strides[dim] >= least;
    least = strides[dim] * sizes[dim];
    return fits;
  };
  if (strides[1] == 0 || !follows(1))
    return false;
  for (size_t dim = sizes.size() - 1; dim > 1; --dim)
    if (!follows(dim))
      return false;
  return least != strides[1] && follows(0);
}

/// Reads `tensor.<name>` as C++ would, without `__torch_function__`.
python::Object property(const Tensor &tensor, const char *name) {
  const PythonContext plain("_C.DisableTorchFunction");
  return python::toPython(tensor).attr(name);
}

} // namespace

Tensor Tensor::adopt(AtenTensorHandle handle) {
  Tensor tensor = adoptDefined(handle);
  if (handle && !tensor.read(aoti_torch_is_defined))
    tensor.reset();
  return tensor;
}

AtenTensorHandle Tensor::undefinedHandle() {
  static auto *const handle = [] {
    AtenTensorHandle made = nullptr;
    check(aoti_torch_new_uninitialized_tensor(&made));
    return made;
  }();
  return handle;
}

void Tensor::throwForDimension(int64_t index) const {
  const int64_t rank = dim();
  TORCH_CHECK_INDEX(rank > 0, "Dimension specified as ", index, " but tensor has no dimensions")
  TORCH_CHECK_INDEX(index >= -rank && index < rank,
                    "Dimension out of range (expected to be in range of [", -rank, ", ", rank - 1,
                    "], but got ", index, ")")
  throwShimError();
}

void Tensor::checkIsEmpty() const {
  TORCH_CHECK(
      numel() == 0,
      "The tensor has a non-zero number of elements, but its data is not allocated yet. It is on ",
      device())
}

void Tensor::throwForElementType(ScalarType expected) const {
  TENSORLIFT_THROW(Error, "expected scalar type ", expected, " but found ", scalar_type());
}

std::string Tensor::toString() const {
  return defined() ? DeprecatedTypeProperties(options().backend(), scalar_type()).toString()
                   : "UndefinedType";
}

void Tensor::print() const {
  const std::string text = defined() ? str(toString(), ' ', sizes()) : "UndefinedTensor";
  std::fprintf(stderr, "[%s]\n", text.c_str());
}

bool Tensor::is_quantized() const {
  // The shim has no code for a quantized dtype, nor for a few others.
  const auto code = static_cast<uint8_t>(read(aoti_torch_get_dtype));
  if (!defined() || codes.scalarTypes.enumerators[code] != 0)
    return false;
  const python::Gil gil("Tensor::is_quantized");
  return property(*this, "is_quantized").isTrue();
}

bool Tensor::is_contiguous(MemoryFormat format) const {
  if (format != MemoryFormat::ChannelsLast && format != MemoryFormat::ChannelsLast3d)
    return is_contiguous();
  return shape::hasChannelsLastStrides(sizes(), strides(), format);
}

bool Tensor::is_non_overlapping_and_dense() const {
  return layout() == kStrided &&
         (is_contiguous() || shape::isNonOverlappingAndDense(sizes(), strides()));
}

MemoryFormat Tensor::suggest_memory_format(bool exact_match) const {
  const MemoryFormat format =
      dim() == 4 ? MemoryFormat::ChannelsLast : MemoryFormat::ChannelsLast3d;
  const bool fits = layout() == kStrided && (dim() == 4 || dim() == 5) &&
                    resemblesChannelsLast(sizes(), strides()) &&
                    (!exact_match || strides() == shape::stridesForFormat(sizes(), format));
  return fits ? format : MemoryFormat::Contiguous;
}

Tensor Tensor::contiguous(MemoryFormat format) const {
  return is_contiguous(format) ? *this : __dispatch_contiguous(format);
}

Scalar Tensor::item() const {
  TORCH_CHECK(numel() == 1, "a Tensor with ", numel(), " elements cannot be converted to Scalar")
  const ScalarType type = is_quantized() ? kDouble : scalar_type();
  if (isComplexType(type)) {
    const Tensor parts = detach().resolve_conj();
    return c10::complex<double>(at::real(parts).item<double>(), at::imag(parts).item<double>());
  }
  if (type == kBool)
    return read(aoti_torch_item_bool);
  if (type == kUInt64)
    return read(aoti_torch_item_uint64);
  return isFloatingType(type) ? Scalar(read(aoti_torch_item_float64))
                              : Scalar(read(aoti_torch_item_int64));
}

bool Tensor::is_same(const Tensor &other) const {
  if (handle_ == other.handle_ || !defined() || !other.defined())
    return handle_ == other.handle_;
  const python::Gil gil("Tensor::is_same");
  return python::toPython(*this).get() == python::toPython(other).get();
}

bool Tensor::is_alias_of(const Tensor &other) const {
  const python::Gil gil("Tensor::is_alias_of");
  return python::torchAttr("_C._is_alias_of")
      .call({python::toPython(*this), python::toPython(other)})
      .isTrue();
}

bool Tensor::is_nested() const {
  const python::Gil gil("Tensor::is_nested");
  return defined() && property(*this, "is_nested").isTrue();
}

bool Tensor::requires_grad() const {
  if (!defined())
    return false;
  const python::Gil gil("Tensor::requires_grad");
  return property(*this, "requires_grad").isTrue();
}

bool Tensor::is_view() const { return defined() && _base().defined(); }

Tensor Tensor::_base() const {
  const python::Gil gil("Tensor::_base");
  return python::cast<Tensor>(property(*this, "_base"));
}

const Tensor &Tensor::set_(const Storage &source, int64_t offset, IntArrayRef sizes,
                           IntArrayRef strides) const {
  using python::toPython;
  const python::Gil gil("Tensor::set_");
  const PythonContext plain("_C.DisableTorchFunction");
  const auto listOf = [](IntArrayRef numbers) {
    std::vector<python::Object> list;
    for (const int64_t number : numbers)
      list.push_back(toPython(number));
    return python::makeList(list);
  };
  const auto plainStrides = shape::stridesForFormat(sizes, MemoryFormat::Contiguous);
  toPython(*this).attr("set_").call({toPython(source.tensor()).attr("untyped_storage").call(),
                                     toPython(offset), listOf(sizes),
                                     listOf(strides.empty() ? plainStrides : strides)});
  return *this;
}

void Tensor::record_stream(const Stream &stream) const {
  using python::toPython;
  const python::Gil gil("Tensor::record_stream");
  const PythonContext plain("_C.DisableTorchFunction");
  const python::Object device = toPython(stream.device());
  toPython(*this)
      .attr("record_stream")
      .call(stream.id() == 0
                ? python::torchAttr("cuda.default_stream").call(device)
                : python::torchAttr("cuda.ExternalStream").call({toPython(stream.id()), device}));
}

const Tensor Tensor::grad() const { // NOLINT(readability-const-return-type)
  if (!defined())
    return {};
  const python::Gil gil("Tensor::grad");
  return python::cast<Tensor>(property(*this, "grad"));
}

void Tensor::backward(const Tensor &gradient, optional<bool> retain_graph, bool create_graph,
                      optional<TensorList> inputs) const {
  using python::toPython;
  const python::Gil gil("Tensor::backward");
  std::vector<python::Object> leaves;
  for (const Tensor &input : inputs.value_or(TensorList()))
    leaves.push_back(toPython(input));
  const PythonContext plain("_C.DisableTorchFunction");
  toPython(*this)
      .attr("backward")
      .call({toPython(gradient), toPython(retain_graph.value_or(create_graph)),
             toPython(create_graph), inputs ? python::makeList(leaves) : python::none()});
}

std::ostream &stable_abi::operator<<(std::ostream &out, const Tensor &tensor) {
  if (!tensor.defined())
    return out << "[ Tensor (undefined) ]";
  const python::Gil gil("printing a tensor");
  return out << python::toPython(tensor).str();
}

} // namespace at
