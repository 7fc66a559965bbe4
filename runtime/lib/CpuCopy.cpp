// The loops behind every copy, cast and fill in host memory.
#include "CpuCopy.h"

#include "Element.h"
#include "Shape.h"

#include <tensorlift/scalar/Convert.h>

#include <algorithm>

namespace tensorlift::detail {
namespace {

struct Loop {
  int64_t size;
  int64_t dstStride;
  int64_t srcStride;
};

/// Runs the two innermost loops.
using PlaneKernel = void (*)(char *dst, const char *src, Loop inner, Loop outer);

template <class Dst, class Src>
void convertPlane(char *__restrict dst, const char *__restrict src, Loop inner, Loop outer) {
  const auto row = [&](int64_t j, auto dstStride, auto srcStride) {
    char *to = dst + j * outer.dstStride;
    const char *from = src + j * outer.srcStride;
    for (int64_t i = 0; i < inner.size; ++i)
      storeElement(to + i * dstStride, convert<Dst>(loadElement<Src>(from + i * srcStride)));
  };
  // Strides known at compile time are what lets a row vectorise.
  constexpr std::integral_constant<int64_t, sizeof(Dst)> denseDst;
  constexpr std::integral_constant<int64_t, sizeof(Src)> denseSrc;
  for (int64_t j = 0; j < outer.size; ++j) {
    if (inner.dstStride == denseDst && inner.srcStride == denseSrc)
      row(j, denseDst, denseSrc);
    else
      row(j, inner.dstStride, inner.srcStride);
  }
}

template <class Word>
void fillRow(char *dst, const char *element, int64_t size) {
  if (std::all_of(element, element + sizeof(Word), [&](char byte) { return byte == *element; })) {
    std::memset(dst, *element, size * sizeof(Word));
    return;
  }
  const auto value = loadElement<Word>(element);
  for (int64_t i = 0; i < size; ++i)
    storeElement(dst + i * sizeof(Word), value);
}

/// Equal types are moved as plain words, which keeps every bit of a NaN.
template <class Word>
void copyPlane(char *dst, const char *src, Loop inner, Loop outer) {
  constexpr int64_t width = sizeof(Word);
  if (inner.dstStride != width || (inner.srcStride != width && inner.srcStride != 0))
    return convertPlane<Word, Word>(dst, src, inner, outer);
  for (int64_t j = 0; j < outer.size; ++j) {
    if (inner.srcStride == 0)
      fillRow<Word>(dst + j * outer.dstStride, src + j * outer.srcStride, inner.size);
    else
      std::memcpy(dst + j * outer.dstStride, src + j * outer.srcStride, inner.size * width);
  }
}

constexpr int64_t kVectorBytes = 16;

/// Transposes a square with one vector per row. Zipping the top half of the rows with the bottom
/// half rotates the bits of each element's position by one; log2(side) rounds swap row and column.
template <class Word, size_t... Lane>
void transposeSquare(char *dst, int64_t dstStride, const char *src, int64_t srcStride,
                     std::index_sequence<Lane...>) {
  using Vector [[gnu::vector_size(kVectorBytes)]] = Word;
  constexpr size_t side = sizeof...(Lane), half = side / 2;
  const auto zip = [](Vector top, Vector bottom, size_t row) {
    return row % 2 == 0
               ? __builtin_shufflevector(top, bottom, Lane / 2 + Lane % 2 * side...)
               : __builtin_shufflevector(top, bottom, half + Lane / 2 + Lane % 2 * side...);
  };
  Vector rows[side];
  (std::memcpy(&rows[Lane], src + int64_t{Lane} * srcStride, kVectorBytes), ...);
#pragma GCC unroll 4
  for (size_t round = 1; round < side; round *= 2) {
    const Vector zipped[] = {zip(rows[Lane / 2], rows[Lane / 2 + half], Lane)...};
    ((rows[Lane] = zipped[Lane]), ...);
  }
  (std::memcpy(dst + int64_t{Lane} * dstStride, &rows[Lane], kVectorBytes), ...);
}

/// For a destination that is dense along `inner` and a source that is dense along `outer`.
template <class Word>
void transposePlane(char *dst, const char *src, Loop inner, Loop outer) {
  constexpr int64_t width = sizeof(Word), side = kVectorBytes / width;
  const int64_t columns = inner.size / side * side, rows = outer.size / side * side;
  for (int64_t j = 0; j < rows; j += side)
    for (int64_t i = 0; i < columns; i += side)
      transposeSquare<Word>(dst + j * outer.dstStride + i * width, outer.dstStride,
                            src + i * inner.srcStride + j * width, inner.srcStride,
                            std::make_index_sequence<side>());

  if (columns < inner.size)
    convertPlane<Word, Word>(dst + columns * width, src + columns * inner.srcStride,
                             {rows, outer.dstStride, width},
                             {inner.size - columns, width, inner.srcStride});
  if (rows < outer.size)
    convertPlane<Word, Word>(dst + rows * outer.dstStride, src + rows * width, inner,
                             {outer.size - rows, outer.dstStride, width});
}

template <class Word>
PlaneKernel wordKernel(Loop inner, Loop outer) {
  constexpr int64_t width = sizeof(Word);
  const bool transposes =
      inner.dstStride == width && outer.srcStride == width && magnitude(inner.srcStride) > width;
  return transposes ? transposePlane<Word> : copyPlane<Word>;
}

PlaneKernel chooseKernel(const CopyPlan &plan, Loop inner, Loop outer) {
  if (plan.dstType != plan.srcType)
    return visitScalarType(plan.dstType, [&]<class Dst>(TypeTag<Dst>) {
      return visitScalarType(plan.srcType, []<class Src>(TypeTag<Src>) -> PlaneKernel {
        return convertPlane<Dst, Src>;
      });
    });
  switch (elementSize(plan.dstType)) {
  case 1:
    return wordKernel<uint8_t>(inner, outer);
  case 2:
    return wordKernel<uint16_t>(inner, outer);
  case 4:
    return wordKernel<uint32_t>(inner, outer);
  case 8:
    return wordKernel<uint64_t>(inner, outer);
  default:
    return copyPlane<std::array<uint64_t, 2>>;
  }
}

/// Runs a plane whose source is read across its rows, in tiles that stay in the cache.
///
/// Rows a power of two apart compete for the same few cache sets, so even a small tile would evict
/// itself. Its source is therefore gathered into one buffer first, in whole cache lines.
void runTiled(PlaneKernel kernel, char *dst, const char *src, Loop inner, Loop outer,
              int64_t srcWidth) {
  constexpr int64_t tileRows = 64, rowBytes = 256, pitch = rowBytes + 64;
  alignas(64) char buffer[tileRows * pitch];
  const int64_t tileColumns = rowBytes / srcWidth;
  const bool gathers = outer.srcStride == srcWidth && outer.size >= tileColumns;

  for (int64_t j = 0; j < outer.size; j += tileColumns) {
    for (int64_t i = 0; i < inner.size; i += tileRows) {
      Loop tileInner{std::min(tileRows, inner.size - i), inner.dstStride, inner.srcStride};
      const Loop tileOuter{std::min(tileColumns, outer.size - j), outer.dstStride, outer.srcStride};
      const char *from = src + i * inner.srcStride + j * outer.srcStride;
      if (gathers && tileOuter.size == tileColumns) {
        for (int64_t row = 0; row < tileInner.size; ++row)
          std::memcpy(buffer + row * pitch, from + row * inner.srcStride, rowBytes);
        from = buffer;
        tileInner.srcStride = pitch;
      }
      kernel(dst + i * inner.dstStride + j * outer.dstStride, from, tileInner, tileOuter);
    }
  }
}

/// If an outer loop reads the source in smaller steps than the innermost does, makes it the second.
bool pairWithSourceLoop(CopyPlan &plan) {
  size_t best = 0;
  for (size_t d = 1; d < plan.sizes.size(); ++d)
    if (plan.srcStrides[d] != 0 && magnitude(plan.srcStrides[d]) < magnitude(plan.srcStrides[best]))
      best = d;
  if (best == 0)
    return false;
  for (DimVector *values : {&plan.sizes, &plan.dstStrides, &plan.srcStrides})
    std::rotate(values->begin() + 1, values->begin() + best, values->begin() + best + 1);
  return true;
}

Loop loopAt(const CopyPlan &plan, size_t d) {
  return d < plan.sizes.size() ? Loop{plan.sizes[d], plan.dstStrides[d], plan.srcStrides[d]}
                               : Loop{1, 0, 0};
}

template <class Body>
void forEachPlane(const CopyPlan &plan, size_t loops, char *dst, const char *src,
                  const Body &body) {
  if (loops <= 2)
    return body(dst, src);
  const Loop loop = loopAt(plan, loops - 1);
  for (int64_t i = 0; i < loop.size; ++i)
    forEachPlane(plan, loops - 1, dst + i * loop.dstStride, src + i * loop.srcStride, body);
}

} // namespace

void copyOnCpu(CopyPlan plan) {
  const bool tiled = pairWithSourceLoop(plan);
  const Loop inner = loopAt(plan, 0), outer = loopAt(plan, 1);
  const PlaneKernel kernel = chooseKernel(plan, inner, outer);
  const auto srcWidth = static_cast<int64_t>(elementSize(plan.srcType));
  forEachPlane(plan, plan.sizes.size(), plan.dst, plan.src, [&](char *dst, const char *src) {
    if (tiled)
      runTiled(kernel, dst, src, inner, outer, srcWidth);
    else
      kernel(dst, src, inner, outer);
  });
}

} // namespace tensorlift::detail
