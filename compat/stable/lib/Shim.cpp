// What lies directly on the shim: its errors, its codes and its boxes.
#include "Operator.h"

#include <tensorlift/stable/Boxing.h>

// clang-format off
#define TENSORLIFT_FORALL_CODES(_) \
  _(ScalarType::Byte, dtype_uint8) \
  _(ScalarType::Char, dtype_int8) \
  _(ScalarType::Short, dtype_int16) \
  _(ScalarType::Int, dtype_int32) \
  _(ScalarType::Long, dtype_int64) \
  _(ScalarType::UInt16, dtype_uint16) \
  _(ScalarType::UInt32, dtype_uint32) \
  _(ScalarType::UInt64, dtype_uint64) \
  _(ScalarType::Bool, dtype_bool) \
  _(ScalarType::Half, dtype_float16) \
  _(ScalarType::BFloat16, dtype_bfloat16) \
  _(ScalarType::Float, dtype_float32) \
  _(ScalarType::Double, dtype_float64) \
  _(ScalarType::ComplexHalf, dtype_complex32) \
  _(ScalarType::ComplexFloat, dtype_complex64) \
  _(ScalarType::ComplexDouble, dtype_complex128) \
  _(ScalarType::Float8_e5m2, dtype_float8_e5m2) \
  _(ScalarType::Float8_e4m3fn, dtype_float8_e4m3fn) \
  _(ScalarType::Float8_e5m2fnuz, dtype_float8_e5m2fnuz) \
  _(ScalarType::Float8_e4m3fnuz, dtype_float8_e4m3fnuz) \
  _(Layout::Strided, layout_strided) \
  _(Layout::Sparse, layout_sparse_coo) \
  _(Layout::SparseCsr, layout_sparse_csr) \
  _(Layout::SparseCsc, layout_sparse_csc) \
  _(Layout::SparseBsr, layout_sparse_bsr) \
  _(Layout::SparseBsc, layout_sparse_bsc) \
  _(Layout::Mkldnn, layout__mkldnn) \
  _(Layout::Jagged, layout_jagged) \
  _(MemoryFormat::Contiguous, memory_format_contiguous_format) \
  _(MemoryFormat::Preserve, memory_format_preserve_format) \
  _(MemoryFormat::ChannelsLast, memory_format_channels_last) \
  _(MemoryFormat::ChannelsLast3d, memory_format_channels_last_3d) \
  _(DeviceType::CPU, device_type_cpu) \
  _(DeviceType::CUDA, device_type_cuda) \
  _(DeviceType::Meta, device_type_meta) \
  _(DeviceType::XPU, device_type_xpu) \
  _(DeviceType::MPS, device_type_mps) \
  _(DeviceType::PrivateUse1, device_type_privateuse1)
// clang-format on

extern "C" {
#define TENSORLIFT_DECLARE(value, name) TENSORLIFT_SHIM int32_t aoti_torch_##name();
TENSORLIFT_FORALL_CODES(TENSORLIFT_DECLARE)
#undef TENSORLIFT_DECLARE
TENSORLIFT_NEWER_SHIM int32_t torch_dtype_float8_e8m0fnu();
TENSORLIFT_NEWER_SHIM int32_t torch_dtype_float4_e2m1fn_x2();
}

// PyTorch is a whole framework.
void tensorlift::detail::requireFramework(const char *) {}

namespace tensorlift::stable {

constinit Codes codes = {};

namespace {

template <class Enum>
void record(Enum value, int32_t code) {
  if (static_cast<uint32_t>(code) >= UINT8_MAX)
    return;
  tableOf<Enum>().codes[static_cast<uint8_t>(value)] = static_cast<uint8_t>(code + 1);
  tableOf<Enum>().enumerators[code] = static_cast<uint8_t>(value) + 1;
}

__attribute__((constructor(101))) void askForCodes() {
#define TENSORLIFT_RECORD(value, name) record(value, aoti_torch_##name());
  TENSORLIFT_FORALL_CODES(TENSORLIFT_RECORD)
#undef TENSORLIFT_RECORD
  if (torch_dtype_float8_e8m0fnu != nullptr) {
    record(ScalarType::Float8_e8m0fnu, torch_dtype_float8_e8m0fnu());
    record(ScalarType::Float4_e2m1fn_x2, torch_dtype_float4_e2m1fn_x2());
  }
}

} // namespace

void throwUnknownCode(int32_t code) {
  TENSORLIFT_THROW(
      NotImplementedError,
      "PyTorch's stable ABI has no name for the dtype, layout or device whose number is ", code);
}

std::optional<std::string> shimErrorText() {
  if (torch_exception_get_what_without_backtrace == nullptr)
    return std::nullopt;
  return torch_exception_get_what_without_backtrace();
}

void throwShimError(const std::optional<std::string> &text) {
  throw Error(text.value_or(
      "a call into PyTorch failed; before 2.13 the reason is only written to standard error"));
}

void throwShimError() { throwShimError(shimErrorText()); }

StableIValue Boxing<std::string_view>::box(std::string_view text) {
  StringHandle handle = nullptr;
  check(torch_new_string_handle(text.empty() ? "" : text.data(), text.size(), &handle));
  return reinterpret_cast<StableIValue>(handle);
}

std::string Boxing<std::string>::unbox(StableIValue value) {
  auto *const handle = unboxPointer<StringHandle>(value);
  const char *data = nullptr;
  size_t size = 0;
  check(torch_string_c_str(handle, &data));
  check(torch_string_length(handle, &size));
  std::string text(data, size);
  check(torch_delete_string(handle));
  return text;
}

// Before 2.13, each side frees with `delete` what the other has allocated.

StableIValue boxOptional(StableIValue value) {
  StableIValue *cell = nullptr;
  if (torch_new_stable_ivalue != nullptr)
    check(torch_new_stable_ivalue(&cell));
  else
    cell = new StableIValue;
  *cell = value;
  return reinterpret_cast<StableIValue>(cell);
}

StableIValue unboxOptional(StableIValue optional) {
  auto *const cell = unboxPointer<StableIValue *>(optional);
  const StableIValue value = *cell;
  if (torch_delete_stable_ivalue != nullptr)
    check(torch_delete_stable_ivalue(cell));
  else
    delete cell;
  return value;
}

} // namespace tensorlift::stable
