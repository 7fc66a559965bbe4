// Imports an arbitrary DLPack tensor, and holds the result to the description that it came from.
#include "Require.h"

#include <tensorlift/tensorlift.h>

#include <fuzzer/FuzzedDataProvider.h>
#include <sanitizer/asan_interface.h>

#include <algorithm>
#include <memory>
#include <numeric>

namespace {

using namespace tensorlift;

using Ints = std::vector<int64_t>;
/// Holds any product of a size and a stride, so that the checks cannot overflow with the library.
using Wide = __int128;

constexpr int kMaxRank = 40;
/// With zero strides, a small buffer can hold any number.
constexpr int64_t kMaxElementsRead = 1 << 14;

#define ENUMERATOR(Type, Name, number) k##Name,
constexpr ScalarType kScalarTypes[] = {TENSORLIFT_FORALL_SCALAR_TYPES(ENUMERATOR)};
#undef ENUMERATOR

/// Leans to the values that pass a check, or few inputs would reach the next one.
class Input : public FuzzedDataProvider {
public:
  using FuzzedDataProvider::FuzzedDataProvider;

  bool rarely() { return ConsumeIntegral<uint8_t>() >= 0xe0; }

  template <class T>
  T usuallyIn(T low, T high) {
    return rarely() ? ConsumeIntegral<T>() : ConsumeIntegralInRange(low, high);
  }

  /// Usually in `[low, high]`; otherwise anything, or next to a power of two.
  int64_t number(int64_t low, int64_t high) {
    if (!rarely())
      return usuallyIn(low, high);
    const uint64_t edge =
        (uint64_t{1} << ConsumeIntegralInRange(0, 63)) + ConsumeIntegralInRange(-1, 1);
    return static_cast<int64_t>(ConsumeBool() ? -edge : edge);
  }

  Ints numbers(size_t count, int64_t low, int64_t high) {
    Ints values(count);
    std::ranges::generate(values, [&] { return number(low, high); });
    return values;
  }
};

/// What another framework hands over. The deleter frees all of it, so any later use is reported.
struct Producer {
  std::vector<char> buffer;
  Ints shape;
  Ints strides;
  DLManagedTensorVersioned versioned;
  DLManagedTensor unversioned;

  explicit Producer(Input &input) : buffer(input.ConsumeIntegralInRange(1, 1 << 14)) {
    std::iota(buffer.begin(), buffer.end(), uint8_t{1});
    const int rank = input.ConsumeIntegralInRange(0, input.rarely() ? kMaxRank : 4);
    shape = input.numbers(rank, 0, 5);
    strides = input.numbers(rank, -8, 8);

    DLTensor tensor;
    tensor.shape = input.rarely() ? nullptr : shape.data();
    tensor.strides = input.rarely() ? nullptr : strides.data();
    // No importer can tell that an array is shorter than `ndim` says.
    tensor.ndim = input.rarely()
                      ? input.ConsumeIntegralInRange(INT32_MIN, tensor.shape ? rank : INT32_MAX)
                      : rank;
    // NOLINTNEXTLINE(performance-no-int-to-ptr): an address that is never read.
    tensor.data = input.rarely() ? reinterpret_cast<void *>(input.number(0, 64)) : buffer.data();
    tensor.byte_offset = input.number(0, std::ssize(buffer));
    tensor.device = {input.rarely() ? static_cast<DLDeviceType>(input.usuallyIn(0, 20)) : kDLCPU,
                     input.usuallyIn(0, 3)};
    tensor.dtype = input.rarely() ? DLDataType{input.usuallyIn<uint8_t>(0, 20),
                                               input.ConsumeIntegral<uint8_t>(),
                                               input.usuallyIn<uint16_t>(1, 1)}
                                  : getDLDataType(input.PickValueInArray(kScalarTypes));

    const DLPackVersion version{input.usuallyIn<uint32_t>(1, 1), input.usuallyIn<uint32_t>(0, 3)};
    versioned = {version, nullptr, nullptr, input.usuallyIn<uint64_t>(0, 7), tensor};
    unversioned = {tensor, nullptr, nullptr};
  }
};

/// The number of elements, up to one more than `kMaxElementsRead`.
int64_t cappedNumel(IntArrayRef sizes) {
  Wide numel = 1;
  for (const int64_t size : sizes)
    numel = std::min<Wide>(numel * std::max<int64_t>(size, 0), kMaxElementsRead + 1);
  return static_cast<int64_t>(numel);
}

/// The addresses `[begin, end)`.
struct Span {
  Wide begin;
  Wide end;

  Span(const void *start, size_t nbytes)
      : begin(reinterpret_cast<uintptr_t>(start)), end(begin + nbytes) {}
  bool operator==(const Span &) const = default;
  bool contains(const Span &other) const { return begin <= other.begin && other.end <= end; }
};

/// DLPack's own account of where the elements are. There must be some.
struct Elements {
  const char *data;
  uint64_t byteOffset;
  size_t width;
  Ints sizes;
  Ints strides;

  explicit Elements(const DLTensor &source)
      : data(static_cast<const char *>(source.data)), byteOffset(source.byte_offset),
        width(source.dtype.bits / 8), sizes(source.shape, source.shape + source.ndim),
        strides(sizes.size()) {
    if (source.strides)
      std::copy_n(source.strides, strides.size(), strides.begin());
    else
      std::exclusive_scan(sizes.rbegin(), sizes.rend(), strides.rbegin(), uint64_t{1},
                          std::multiplies<uint64_t>());
  }

  Span span() const {
    Span span(data, width);
    span.begin += byteOffset;
    span.end += byteOffset;
    for (size_t d = 0; d < sizes.size(); ++d)
      (strides[d] < 0 ? span.begin : span.end) += Wide{sizes[d] - 1} * strides[d] * Wide{width};
    return span;
  }

  /// The bytes of each in turn, in row-major order.
  std::string read() const {
    std::string bytes;
    for (int64_t i = 0, count = cappedNumel(sizes); i < count; ++i) {
      int64_t offset = 0, rest = i;
      for (size_t d = sizes.size(); d-- > 0; rest /= sizes[d])
        offset += rest % sizes[d] * strides[d];
      bytes.append(data + byteOffset + offset * static_cast<int64_t>(width), width);
    }
    return bytes;
  }
};

/// Whether there are elements, few enough to read, and all of them lie in the buffer.
bool isReadable(const Producer &producer) {
  const DLTensor &tensor = producer.unversioned.dl_tensor;
  if (tensor.device.device_type != kDLCPU || tensor.data != producer.buffer.data() ||
      tensor.ndim < 0 || (!tensor.shape && tensor.ndim > 0))
    return false;
  const int64_t numel = cappedNumel(IntArrayRef(tensor.shape, tensor.ndim));
  return numel > 0 && numel <= kMaxElementsRead &&
         Span(tensor.data, producer.buffer.size()).contains(Elements(tensor).span());
}

bool sameType(DLDataType a, DLDataType b) {
  return a.code == b.code && a.bits == b.bits && a.lanes == b.lanes;
}

bool isSupported(DLDataType type) {
  return std::ranges::any_of(
      kScalarTypes, [&](ScalarType known) { return sameType(getDLDataType(known), type); });
}

/// Any exception but the library's own escapes, and so fails the run.
template <class Action>
Tensor unlessRefused(const Action &action) {
  try {
    return action();
  } catch (const Error &) {
    return {};
  }
}

Span spanOf(const Storage &storage) { return {storage.data(), storage.nbytes()}; }

Elements elementsOf(const Tensor &tensor) {
  DLTensor described;
  toDLPackNonOwning(tensor, &described, /*read_only=*/true);
  return Elements(described);
}

void checkDescribedBy(const Tensor &tensor, const DLTensor &source) {
  REQUIRE(tensor.sizes() == IntArrayRef(source.shape, source.ndim));
  REQUIRE(sameType(getDLDataType(tensor), source.dtype));
  REQUIRE(tensor.device() ==
          dlDeviceToTorchDevice(source.device.device_type, source.device.device_id));
  if (tensor.numel() == 0) {
    REQUIRE(!tensor.const_data_ptr() && tensor.storage().nbytes() == 0);
    return;
  }
  const Elements elements(source);
  REQUIRE(tensor.strides() == elements.strides);
  REQUIRE(tensor.const_data_ptr() == elements.data + elements.byteOffset);
  REQUIRE(tensor.storage().data() && spanOf(tensor.storage()) == elements.span());
}

void checkRoundTrips(const Tensor &tensor) {
  const bool readOnly = tensor.storage().is_read_only();
  const Tensor back = fromDLPackVersioned(toDLPackVersioned(tensor));
  REQUIRE(back.sizes() == tensor.sizes() && back.strides() == tensor.strides());
  REQUIRE(back.const_data_ptr() == tensor.const_data_ptr());
  REQUIRE(back.dtype() == tensor.dtype() && back.device() == tensor.device());
  REQUIRE(back.storage().is_read_only() == readOnly);
  REQUIRE(unlessRefused([&] { return fromDLPack(toDLPack(tensor)); }).defined() != readOnly);
}

void checkCopies(const Tensor &tensor, ScalarType castType) {
  const auto bytesOf = [](const Tensor &dense) {
    return std::string(static_cast<const char *>(dense.const_data_ptr()), dense.nbytes());
  };
  const std::string expected = elementsOf(tensor).read();
  REQUIRE(bytesOf(tensor.clone(MemoryFormat::Contiguous)) == expected);
  REQUIRE(elementsOf(tensor.clone()).read() == expected);
  REQUIRE(elementsOf(tensor.reshape({-1})).read() == expected);
  REQUIRE(empty(tensor.sizes(), castType).copy_(tensor).numel() == tensor.numel());
}

/// One of the operations that work out a new offset or new strides from the imported ones.
Tensor someView(const Tensor &tensor, Input &input) {
  const Ints n = input.numbers(4, -4, 6);
  switch (input.ConsumeIntegralInRange(0, 5)) {
  case 0:
    return tensor.select(n[0], n[1]);
  case 1:
    return tensor.slice(n[0], n[1], n[2], n[3]);
  case 2:
    return tensor.transpose(n[0], n[1]);
  case 3:
    return tensor.view({n[0], n[1]});
  case 4:
    return tensor.view(input.PickValueInArray(kScalarTypes));
  default:
    return tensor.alias().resize_({n[0]});
  }
}

/// Returns the last of a few views, each of which must stay inside the storage.
Tensor checkViews(Tensor tensor, Input &input) {
  for (int left = input.ConsumeIntegralInRange(0, 3); left > 0; --left) {
    const Tensor view = unlessRefused([&] { return someView(tensor, input); });
    if (!view.defined())
      break;
    REQUIRE(view.is_alias_of(tensor) && view.storage_offset() >= 0);
    REQUIRE(view.numel() == 0 || spanOf(view.storage()).contains(elementsOf(view).span()));
    tensor = view;
  }
  return tensor;
}

/// Passes a `Producer` to the runtime, and counts the calls that release it.
class Handover {
public:
  explicit Handover(Input &input)
      : producer_(std::make_unique<Producer>(input)), isVersioned_(input.ConsumeBool()),
        hasDeleter_(!input.rarely()), hasReplacement_(input.rarely()) {}

  /// Valid until the release.
  const Producer &producer() const { return *producer_; }

  bool hasKnownVersion() const {
    return !isVersioned_ || producer_->versioned.version.major == DLPACK_MAJOR_VERSION;
  }
  bool isReadOnly() const {
    return isVersioned_ && (producer_->versioned.flags & DLPACK_FLAG_BITMASK_READ_ONLY) != 0;
  }

  Tensor import() {
    Deleter replacement;
    if (hasReplacement_) {
      void *expected = hasKnownVersion() ? producer_->unversioned.dl_tensor.data : nullptr;
      replacement = [this, expected](void *data) {
        REQUIRE(data == expected);
        release(replacementCalls_);
      };
    }
    if (!isVersioned_)
      return fromDLPack(withDeleter(producer_->unversioned), replacement);
    // Another major version may have anything here, or nothing.
    if (!hasKnownVersion())
      ASAN_POISON_MEMORY_REGION(&producer_->versioned.dl_tensor, sizeof(DLTensor));
    return fromDLPackVersioned(withDeleter(producer_->versioned), replacement);
  }

  bool isHeld() const { return deleterCalls_ == 0 && replacementCalls_ == 0; }
  bool wasReleasedOnce() const {
    return replacementCalls_ == int{hasReplacement_} &&
           deleterCalls_ == int{hasDeleter_ && !hasReplacement_};
  }

private:
  template <class Managed>
  Managed *withDeleter(Managed &managed) {
    managed.manager_ctx = this;
    if (hasDeleter_)
      managed.deleter = [](Managed *self) {
        auto *handover = static_cast<Handover *>(self->manager_ctx);
        handover->release(handover->deleterCalls_);
      };
    return &managed;
  }

  void release(int &calls) {
    ++calls;
    producer_.reset();
  }

  std::unique_ptr<Producer> producer_;
  bool isVersioned_;
  bool hasDeleter_;
  bool hasReplacement_;
  int deleterCalls_ = 0;
  int replacementCalls_ = 0;
};

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  Input input(data, size);
  Handover handover(input);
  const DLTensor source = handover.producer().unversioned.dl_tensor;
  const bool understood = handover.hasKnownVersion() && isSupported(source.dtype);
  const bool readable = understood && isReadable(handover.producer());

  Tensor tensor = unlessRefused([&] { return handover.import(); });
  if (!tensor.defined()) {
    REQUIRE(!readable);
    REQUIRE(handover.wasReleasedOnce());
    return 0;
  }

  REQUIRE(understood && handover.isHeld());
  REQUIRE(tensor.storage().is_read_only() == handover.isReadOnly());
  checkDescribedBy(tensor, source);
  checkRoundTrips(tensor);
  if (readable)
    checkCopies(tensor, input.PickValueInArray(kScalarTypes));

  // A view, and then an export of it, is in turn the only owner.
  tensor = checkViews(tensor, input);
  DLManagedTensorVersioned *exported = toDLPackVersioned(tensor);
  tensor.reset();
  REQUIRE(handover.isHeld());
  exported->deleter(exported);
  REQUIRE(handover.wasReleasedOnce());
  return 0;
}
