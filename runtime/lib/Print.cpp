#include <tensorlift/core/DeviceRuntime.h>
#include <tensorlift/tensor/Tensor.h>

#include <algorithm>

namespace tensorlift {
namespace {

constexpr int64_t kMostElementsShown = 1000;
constexpr int64_t kEdgeElements = 3;

class Printer {
public:
  Printer(std::ostream &out, const Tensor &tensor)
      : out_(out), abridged_(tensor.numel() > kMostElementsShown) {}

  void print(const Tensor &tensor) {
    format(tensor);
    layOut(tensor.sizes(), 0);
  }

private:
  /// The index shown after `index`, which jumps over the middle of a long dimension.
  int64_t next(int64_t index, int64_t size) const {
    const bool jumps = abridged_ && index + 1 == kEdgeElements && size > 2 * kEdgeElements;
    return jumps ? size - kEdgeElements : index + 1;
  }

  /// Formats every element first, so that columns can line up.
  void format(const Tensor &tensor) {
    if (tensor.dim() > 0) {
      for (int64_t i = 0; i < tensor.size(0); i = next(i, tensor.size(0)))
        format(tensor[i]);
      return;
    }
    std::ostringstream text;
    text.flags(out_.flags());
    text.precision(out_.precision());
    text << tensor.item();
    width_ = std::max(width_, cells_.emplace_back(text.str()).size());
  }

  void layOut(IntArrayRef sizes, size_t depth) {
    if (depth == sizes.size()) {
      const std::string &cell = cells_[printed_++];
      out_ << std::string(width_ - cell.size(), ' ') << cell;
      return;
    }
    const size_t below = sizes.size() - depth - 1;
    const std::string separator =
        below == 0 ? ", " : str(',', std::string(below, '\n'), std::string(depth + 1, ' '));
    out_ << '[';
    for (int64_t i = 0, previous = -1; i < sizes[depth]; previous = i, i = next(i, sizes[depth])) {
      if (i > 0)
        out_ << separator;
      if (i > previous + 1)
        out_ << "..." << separator;
      layOut(sizes, depth + 1);
    }
    out_ << ']';
  }

  std::ostream &out_;
  bool abridged_;
  std::vector<std::string> cells_;
  size_t width_ = 0;
  size_t printed_ = 0;
};

} // namespace

std::string Tensor::toString() const {
  return defined() ? str(DeviceTypeName(device().type()), scalar_type(), "Type") : "UndefinedType";
}

std::ostream &operator<<(std::ostream &out, const Tensor &tensor) {
  if (!tensor.defined())
    return out << "[ Tensor (undefined) ]";
  // Memory on a device with no runtime cannot be read, but the summary is still of use.
  if (tensor.numel() > 0 && (tensor.is_cpu() || findDeviceRuntime(tensor.device().type()))) {
    Printer(out, tensor).print(tensor.numel() > kMostElementsShown ? tensor : tensor.cpu());
    out << '\n';
  }
  out << "[ " << tensor.toString() << '{';
  for (int64_t d = 0; d < tensor.dim(); ++d)
    out << (d ? "," : "") << std::to_string(tensor.size(d));
  return out << "} ]";
}

} // namespace tensorlift
