// The operators that have a shim function of their own. Each is used only for arguments with which
// it does exactly what the operator does, and leaves errors to the routes that keep their class.
#include "Operator.h"

#include <tensorlift/stable/DispatchModes.h>

#include <algorithm>
#include <cmath>

namespace tensorlift::stable {
namespace {

using std::optional;

/// The codes of a plain strided tensor whose dtype is given.
struct Placement {
  int32_t dtype, deviceType, deviceIndex;
};

/// `options` points to the four arguments `dtype, layout, device, pin_memory`.
optional<Placement> placementOf(const Argument *options) {
  const auto &type = options[0].as<optional<ScalarType>>();
  const Device device = options[2].as<optional<Device>>().value_or(kCPU);
  if (!type || findCode(*type) < 0 || !(device.is_cpu() || device.is_cuda()) ||
      options[1].as<optional<Layout>>().value_or(kStrided) != kStrided ||
      options[3].as<optional<bool>>().value_or(false))
    return std::nullopt;
  return Placement{findCode(*type), findCode(device.type()), device.index()};
}

/// The `_symint` form of a function passes its lists as another type.
IntArrayRef integersOf(const Argument &list) {
  return list.is<IntArrayRef>() ? list.as<IntArrayRef>()
                                : c10::asIntArrayRefUnchecked(list.as<c10::SymIntArrayRef>());
}

bool isNegative(int64_t value) { return value < 0; }

bool allocate(IntArrayRef sizes, const int64_t *strides, Placement place, at::Tensor &result) {
  AtenTensorHandle handle = nullptr;
  if (mayHaveDispatchMode() ||
      aoti_torch_empty_strided(std::ssize(sizes), sizes.data(), strides, place.dtype,
                               place.deviceType, place.deviceIndex, &handle) != 0)
    return false;
  result = at::Tensor::adoptDefined(handle);
  return true;
}

/// The shims take a double. This says whether elements of `type` get the same bits from that, and
/// whether they surely get them without an overflow.
bool doubleIsExact(const Scalar &value, ScalarType type) {
  if (value.isComplex() || value.type() == kUInt64)
    return false;
  const double number = value.toDouble();
  if (type == kDouble && value.isFloatingPoint())
    return true;
  if (type == kFloat && value.isFloatingPoint())
    return !std::isfinite(number) || std::abs(number) <= std::numeric_limits<float>::max();
  if (type == kFloat || type == kDouble || type == kInt || type == kLong)
    return std::abs(number) <= INT32_MAX;
  if (type == kHalf || type == kBFloat16 || type == kShort)
    return std::abs(number) <= INT16_MAX;
  return (type == kByte || type == kChar || type == kBool) && number >= 0 && number <= INT8_MAX;
}

bool makeFull(const Argument &size, const Scalar &value, const Argument *options,
              at::Tensor &result) {
  const IntArrayRef sizes = integersOf(size);
  optional<Placement> place = placementOf(options);
  AtenTensorHandle handle = nullptr;
  if (!place || !doubleIsExact(value, fromShim<ScalarType>(place->dtype)) ||
      aoti_torch_aten_full(sizes.data(), std::ssize(sizes), value.toDouble(), &place->dtype,
                           nullptr, &place->deviceType, place->deviceIndex, nullptr, &handle) != 0)
    return false;
  result = at::Tensor::adoptDefined(handle);
  return true;
}

/// Calls `new_empty` or `new_zeros`, which take from `self` whatever is a null pointer.
bool makeLike(decltype(aoti_torch_aten_new_empty) shim, const Argument *arguments,
              at::Tensor &result) {
  const IntArrayRef sizes = integersOf(arguments[1]);
  const auto &type = arguments[2].as<optional<ScalarType>>();
  const auto &layout = arguments[3].as<optional<Layout>>();
  const auto &device = arguments[4].as<optional<Device>>();
  int32_t typeCode = type ? findCode(*type) : 0, layoutCode = layout ? findCode(*layout) : 0;
  int32_t deviceCode = device ? findCode(device->type()) : 0;
  AtenTensorHandle handle = nullptr;
  if (typeCode < 0 || deviceCode < 0 || arguments[5].as<optional<bool>>() ||
      shim(arguments[0].as<at::Tensor>().handle(), sizes.data(), std::ssize(sizes),
           type ? &typeCode : nullptr, layout ? &layoutCode : nullptr,
           device ? &deviceCode : nullptr, device ? device->index() : 0, nullptr, &handle) != 0)
    return false;
  result = at::Tensor::adoptDefined(handle);
  return true;
}

} // namespace

bool shims::empty(const Argument *arguments, at::Tensor &result) {
  const IntArrayRef sizes = integersOf(arguments[0]);
  const optional<Placement> place = placementOf(arguments + 1);
  const auto &format = arguments[5].as<optional<MemoryFormat>>();
  int64_t strides[16];
  if (!place || sizes.size() > std::size(strides) || (format && format != MemoryFormat::Contiguous))
    return false;
  int64_t stride = 1;
  for (size_t dim = sizes.size(); dim-- > 0;) {
    strides[dim] = stride;
    if (sizes[dim] < 0 || __builtin_mul_overflow(stride, std::max<int64_t>(sizes[dim], 1), &stride))
      return false;
  }
  return allocate(sizes, strides, *place, result);
}

bool shims::empty_strided(const Argument *arguments, at::Tensor &result) {
  const IntArrayRef sizes = integersOf(arguments[0]), strides = integersOf(arguments[1]);
  const optional<Placement> place = placementOf(arguments + 2);
  return place && sizes.size() == strides.size() && std::ranges::none_of(sizes, isNegative) &&
         std::ranges::none_of(strides, isNegative) &&
         allocate(sizes, strides.data(), *place, result);
}

bool shims::full(const Argument *arguments, at::Tensor &result) {
  return makeFull(arguments[0], arguments[1].as<Scalar>(), arguments + 2, result);
}

bool shims::zeros(const Argument *arguments, at::Tensor &result) {
  return makeFull(arguments[0], 0, arguments + 1, result);
}

bool shims::ones(const Argument *arguments, at::Tensor &result) {
  return makeFull(arguments[0], 1, arguments + 1, result);
}

bool shims::new_empty(const Argument *arguments, at::Tensor &result) {
  return makeLike(aoti_torch_aten_new_empty, arguments, result);
}

bool shims::new_zeros(const Argument *arguments, at::Tensor &result) {
  return makeLike(aoti_torch_aten_new_zeros, arguments, result);
}

bool shims::fill_(const Argument *arguments, at::Tensor & /*self*/) {
  const auto &self = arguments[0].as<at::Tensor>();
  const auto &value = arguments[1].as<Scalar>();
  // Filling again after a failure does no harm.
  return !self.is_quantized() && doubleIsExact(value, self.scalar_type()) &&
         aoti_torch_aten_fill__Scalar(self.handle(), value.toDouble()) == 0;
}

} // namespace tensorlift::stable
