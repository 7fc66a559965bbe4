/* TH's functions on tensors and storages, written once for all element types and both devices.
 *
 * Each row is F(type, result, name, (parameters), definition). The headers keep all but the
 * definition, and compat/th/library keeps all of it. A CUDA function takes a THCState first.
 */
#ifndef TENSORLIFT_TH_FUNCTIONS_H
#define TENSORLIFT_TH_FUNCTIONS_H

typedef struct THHalf {
  unsigned short x;
} THHalf;

/* Sizes as text, such as "[2 x 3]". */
typedef struct THDescBuff {
  char str[64];
} THDescBuff;

/* clang-format off */

/* X(prefix, ATen's name, element, what sums are made in) */
#define TENSORLIFT_TH_CPU_TYPES(X) \
  X(THByte, Byte, uint8_t, int64_t) \
  X(THChar, Char, int8_t, int64_t) \
  X(THShort, Short, int16_t, int64_t) \
  X(THInt, Int, int32_t, int64_t) \
  X(THLong, Long, int64_t, int64_t) \
  X(THHalf, Half, THHalf, float) \
  X(THFloat, Float, float, double) \
  X(THDouble, Double, double, double)

#define TENSORLIFT_TH_CUDA_TYPES(X) \
  X(THCudaByte, Byte, uint8_t, int64_t) \
  X(THCudaChar, Char, int8_t, int64_t) \
  X(THCudaShort, Short, int16_t, int64_t) \
  X(THCudaInt, Int, int32_t, int64_t) \
  X(THCudaLong, Long, int64_t, int64_t) \
  X(THCudaHalf, Half, half, float) \
  X(THCuda, Float, float, float) \
  X(THCudaDouble, Double, double, double)

/* The fields that old code reads. */
#define TENSORLIFT_TH_STORAGE_FIELDS(real) real *data; ptrdiff_t size;
#define TENSORLIFT_TH_TENSOR_FIELDS(S) \
  int64_t *size, *stride; int nDimension; S *storage; ptrdiff_t storageOffset;

#define TENSORLIFT_TH_STORAGE_FUNCTIONS(F, S, real) \
  F(S, real *, data, (const S *s), static_cast<real *>(s->data)) \
  F(S, ptrdiff_t, size, (const S *s), s->size) \
  F(S, real, get, (const S *s, ptrdiff_t i), item<real>(element(s, i))) \
  F(S, void, set, (S *s, ptrdiff_t i, real v), setAll(element(s, i), scalar(v))) \
  F(S, S *, newWithSize, (ptrdiff_t n), newStorage(S##_options(), n)) \
  F(S, S *, newWithSize1, (real a), newStorageOf(S##_options(), {scalar(a)})) \
  F(S, S *, newWithSize2, (real a, real b), newStorageOf(S##_options(), {scalar(a), scalar(b)})) \
  F(S, S *, newWithSize3, (real a, real b, real c), \
    newStorageOf(S##_options(), {scalar(a), scalar(b), scalar(c)})) \
  F(S, S *, newWithSize4, (real a, real b, real c, real d), \
    newStorageOf(S##_options(), {scalar(a), scalar(b), scalar(c), scalar(d)})) \
  F(S, void, retain, (S *s), (void)retain(s)) \
  F(S, void, free, (S *s), release(s)) \
  F(S, void, resize, (S *s, ptrdiff_t n), resize(s, n)) \
  F(S, void, fill, (S *s, real v), setAll(view(s), scalar(v))) \
  F(S, void, copy, (S *s, S *from), copyAll(view(s), view(from)))

#define TENSORLIFT_TH_TENSOR_FUNCTIONS(F, T, S, real) \
  F(T, S *, storage, (const T *t), t->storage) \
  F(T, ptrdiff_t, storageOffset, (const T *t), t->storageOffset) \
  F(T, int, nDimension, (const T *t), t->nDimension) \
  F(T, int64_t, size, (const T *t, int d), t->size[dimension(t, d)]) \
  F(T, int64_t, stride, (const T *t, int d), t->stride[dimension(t, d)]) \
  F(T, ptrdiff_t, nElement, (const T *t), count(t)) \
  F(T, ptrdiff_t, numel, (const T *t), count(t)) \
  F(T, real *, data, (const T *t), static_cast<real *>(data(t))) \
  F(T, THLongStorage *, newSizeOf, (T *t), newLongs(sizes(t))) \
  F(T, THLongStorage *, newStrideOf, (T *t), newLongs(strides(t))) \
  F(T, int, isContiguous, (const T *t), view(t).is_contiguous()) \
  F(T, int, isSameSizeAs, (const T *t, const T *u), sizes(t) == sizes(u)) \
  F(T, int, isSize, (const T *t, const THLongStorage *s), sizes(t) == longs(s)) \
  F(T, int, isSetTo, (const T *t, const T *u), isSetTo(t, u)) \
  \
  F(T, T *, newWithTensor, (T *t), newView(t, view(t))) \
  F(T, T *, newWithSize, (THLongStorage *n, THLongStorage *s), \
    newTensor(T##_options(), nullptr, 0, longs(n), longs(s))) \
  F(T, T *, newWithSize1d, (int64_t a), newTensor(T##_options(), nullptr, 0, {a})) \
  F(T, T *, newWithSize2d, (int64_t a, int64_t b), newTensor(T##_options(), nullptr, 0, {a, b})) \
  F(T, T *, newWithSize3d, (int64_t a, int64_t b, int64_t c), \
    newTensor(T##_options(), nullptr, 0, {a, b, c})) \
  F(T, T *, newWithSize4d, (int64_t a, int64_t b, int64_t c, int64_t d), \
    newTensor(T##_options(), nullptr, 0, {a, b, c, d})) \
  F(T, T *, newWithStorage, (S *in, ptrdiff_t offset, THLongStorage *n, THLongStorage *s), \
    newTensor(T##_options(), in, offset, longs(n), longs(s))) \
  F(T, T *, newWithStorage1d, (S *in, ptrdiff_t offset, int64_t a, int64_t sa), \
    newTensor(T##_options(), in, offset, {a}, {sa})) \
  F(T, T *, newWithStorage2d, (S *in, ptrdiff_t offset, int64_t a, int64_t sa, int64_t b, int64_t sb), \
    newTensor(T##_options(), in, offset, {a, b}, {sa, sb})) \
  F(T, T *, newWithStorage3d, \
    (S *in, ptrdiff_t offset, int64_t a, int64_t sa, int64_t b, int64_t sb, int64_t c, int64_t sc), \
    newTensor(T##_options(), in, offset, {a, b, c}, {sa, sb, sc})) \
  F(T, T *, newWithStorage4d, \
    (S *in, ptrdiff_t offset, int64_t a, int64_t sa, int64_t b, int64_t sb, int64_t c, int64_t sc, \
     int64_t d, int64_t sd), \
    newTensor(T##_options(), in, offset, {a, b, c, d}, {sa, sb, sc, sd})) \
  F(T, T *, newClone, (T *t), newClone(t)) \
  F(T, T *, newContiguous, (T *t), view(t).is_contiguous() ? retain(t) : newClone(t)) \
  F(T, T *, newSelect, (T *t, int d, int64_t i), newView(t, select(t, d, i))) \
  F(T, T *, newNarrow, (T *t, int d, int64_t i, int64_t n), newView(t, narrow(t, d, i, n))) \
  F(T, T *, newTranspose, (T *t, int d, int e), newView(t, transpose(t, d, e))) \
  F(T, T *, newUnfold, (T *t, int d, int64_t n, int64_t step), newView(t, unfold(t, d, n, step))) \
  F(T, T *, newView, (T *t, THLongStorage *n), newView(t, view(t).view(longs(n)))) \
  F(T, T *, newExpand, (T *t, THLongStorage *n), newView(t, view(t).expand(longs(n)))) \
  F(T, void, retain, (T *t), (void)retain(t)) \
  F(T, void, free, (T *t), release(t)) \
  F(T, void, freeCopyTo, (T *t, T *to), t == to ? void() : copyAll(view(to), view(t)), release(t)) \
  \
  F(T, void, resize, (T *t, THLongStorage *n, THLongStorage *s), resize(t, longs(n), longs(s))) \
  F(T, void, resizeAs, (T *t, T *u), resize(t, sizes(u))) \
  F(T, void, resizeNd, (T *t, int rank, int64_t *n, int64_t *s), \
    resize(t, Longs(n, rank), Longs(s, s ? rank : 0))) \
  F(T, void, resize1d, (T *t, int64_t a), resize(t, Longs{a})) \
  F(T, void, resize2d, (T *t, int64_t a, int64_t b), resize(t, {a, b})) \
  F(T, void, resize3d, (T *t, int64_t a, int64_t b, int64_t c), resize(t, {a, b, c})) \
  F(T, void, resize4d, (T *t, int64_t a, int64_t b, int64_t c, int64_t d), resize(t, {a, b, c, d})) \
  F(T, void, resize5d, (T *t, int64_t a, int64_t b, int64_t c, int64_t d, int64_t e), \
    resize(t, {a, b, c, d, e})) \
  \
  F(T, void, set, (T *t, T *u), setView(t, u, view(u))) \
  F(T, void, setStorage, (T *t, S *in, ptrdiff_t offset, THLongStorage *n, THLongStorage *s), \
    setStorage(t, in, offset, longs(n), longs(s))) \
  F(T, void, setStorage1d, (T *t, S *in, ptrdiff_t offset, int64_t a, int64_t sa), \
    setStorage(t, in, offset, {a}, {sa})) \
  F(T, void, setStorage2d, (T *t, S *in, ptrdiff_t offset, int64_t a, int64_t sa, int64_t b, int64_t sb), \
    setStorage(t, in, offset, {a, b}, {sa, sb})) \
  F(T, void, setStorage3d, \
    (T *t, S *in, ptrdiff_t offset, int64_t a, int64_t sa, int64_t b, int64_t sb, int64_t c, int64_t sc), \
    setStorage(t, in, offset, {a, b, c}, {sa, sb, sc})) \
  F(T, void, setStorage4d, \
    (T *t, S *in, ptrdiff_t offset, int64_t a, int64_t sa, int64_t b, int64_t sb, int64_t c, int64_t sc, \
     int64_t d, int64_t sd), \
    setStorage(t, in, offset, {a, b, c, d}, {sa, sb, sc, sd})) \
  /* A null source is the tensor itself. */ \
  F(T, void, select, (T *t, T *u, int d, int64_t i), u = u ? u : t, setView(t, u, select(u, d, i))) \
  F(T, void, narrow, (T *t, T *u, int d, int64_t i, int64_t n), \
    u = u ? u : t, setView(t, u, narrow(u, d, i, n))) \
  F(T, void, transpose, (T *t, T *u, int d, int e), u = u ? u : t, setView(t, u, transpose(u, d, e))) \
  F(T, void, unfold, (T *t, T *u, int d, int64_t n, int64_t step), \
    u = u ? u : t, setView(t, u, unfold(u, d, n, step))) \
  F(T, void, squeeze, (T *t, T *u), u = u ? u : t, setView(t, u, view(u).squeeze())) \
  F(T, void, squeeze1d, (T *t, T *u, int d), u = u ? u : t, setView(t, u, squeeze(u, d))) \
  F(T, void, unsqueeze1d, (T *t, T *u, int d), u = u ? u : t, setView(t, u, unsqueeze(u, d))) \
  \
  F(T, real, get1d, (const T *t, int64_t a), get<real>(t, {a})) \
  F(T, real, get2d, (const T *t, int64_t a, int64_t b), get<real>(t, {a, b})) \
  F(T, real, get3d, (const T *t, int64_t a, int64_t b, int64_t c), get<real>(t, {a, b, c})) \
  F(T, real, get4d, (const T *t, int64_t a, int64_t b, int64_t c, int64_t d), get<real>(t, {a, b, c, d})) \
  F(T, void, set1d, (T *t, int64_t a, real v), set(t, {a}, v)) \
  F(T, void, set2d, (T *t, int64_t a, int64_t b, real v), set(t, {a, b}, v)) \
  F(T, void, set3d, (T *t, int64_t a, int64_t b, int64_t c, real v), set(t, {a, b, c}, v)) \
  F(T, void, set4d, (T *t, int64_t a, int64_t b, int64_t c, int64_t d, real v), set(t, {a, b, c, d}, v)) \
  \
  TENSORLIFT_TH_COPY(F, T, copy, T) \
  TENSORLIFT_TH_COPY(F, T, copyByte, THByteTensor) \
  TENSORLIFT_TH_COPY(F, T, copyChar, THCharTensor) \
  TENSORLIFT_TH_COPY(F, T, copyShort, THShortTensor) \
  TENSORLIFT_TH_COPY(F, T, copyInt, THIntTensor) \
  TENSORLIFT_TH_COPY(F, T, copyLong, THLongTensor) \
  TENSORLIFT_TH_COPY(F, T, copyHalf, THHalfTensor) \
  TENSORLIFT_TH_COPY(F, T, copyFloat, THFloatTensor) \
  TENSORLIFT_TH_COPY(F, T, copyDouble, THDoubleTensor)

#define TENSORLIFT_TH_COPY(F, T, name, From) F(T, void, name, (T *t, From *u), copyAll(view(t), view(u)))

/* What only CUDA had. `Cpu` is the same element type on the CPU. */
#define TENSORLIFT_TH_CUDA_FUNCTIONS(F, T, Cpu) \
  F(T, int, getDevice, (const T *t), deviceOf(t)) \
  F(T, void, bernoulli, (T *t, double p), (void)view(t).bernoulli_(p)) \
  F(T, void, uniform, (T *t, double low, double high), (void)view(t).uniform_(low, high)) \
  F(T, void, normal, (T *t, double mean, double deviation), (void)view(t).normal_(mean, deviation)) \
  TENSORLIFT_TH_COPY(F, Cpu, copyCuda, T) \
  TENSORLIFT_TH_COPY(F, T, copyCPU, Cpu) \
  TENSORLIFT_TH_COPY(F, T, copyCudaByte, THCudaByteTensor) \
  TENSORLIFT_TH_COPY(F, T, copyCudaChar, THCudaCharTensor) \
  TENSORLIFT_TH_COPY(F, T, copyCudaShort, THCudaShortTensor) \
  TENSORLIFT_TH_COPY(F, T, copyCudaInt, THCudaIntTensor) \
  TENSORLIFT_TH_COPY(F, T, copyCudaLong, THCudaLongTensor) \
  TENSORLIFT_TH_COPY(F, T, copyCudaHalf, THCudaHalfTensor) \
  TENSORLIFT_TH_COPY(F, T, copyCudaFloat, THCudaTensor) \
  TENSORLIFT_TH_COPY(F, T, copyCudaDouble, THCudaDoubleTensor)

/* The result comes first and is resized. Nothing broadcasts: operands have the same number of
 * elements, and are paired in row-major order whatever their shapes. */
#define TENSORLIFT_TH_MATH_FUNCTIONS(F, T, real, accreal, Index, Mask) \
  F(T, void, fill, (T *t, real v), setAll(view(t), scalar(v))) \
  F(T, void, zero, (T *t), setAll(view(t), 0)) \
  F(T, void, zeros, (T *t, THLongStorage *n), resize(t, longs(n)), setAll(view(t), 0)) \
  F(T, void, ones, (T *t, THLongStorage *n), resize(t, longs(n)), setAll(view(t), 1)) \
  F(T, void, zerosLike, (T *t, T *u), resize(t, sizes(u)), setAll(view(t), 0)) \
  F(T, void, onesLike, (T *t, T *u), resize(t, sizes(u)), setAll(view(t), 1)) \
  F(T, void, add, (T *r, T *t, real v), assign(r, view(t).add(scalar(v)))) \
  F(T, void, sub, (T *r, T *t, real v), assign(r, view(t).sub(scalar(v)))) \
  F(T, void, mul, (T *r, T *t, real v), assign(r, view(t).mul(scalar(v)))) \
  F(T, void, div, (T *r, T *t, real v), assign(r, view(t).div(scalar(v), rounding(t)))) \
  F(T, void, fmod, (T *r, T *t, real v), assign(r, view(t).fmod(scalar(v)))) \
  F(T, void, remainder, (T *r, T *t, real v), assign(r, view(t).remainder(scalar(v)))) \
  F(T, void, pow, (T *r, T *t, real v), assign(r, view(t).pow(scalar(v)))) \
  F(T, void, clamp, (T *r, T *t, real low, real high), assign(r, view(t).clamp(scalar(low), scalar(high)))) \
  F(T, void, cmaxValue, (T *r, T *t, real v), assign(r, view(t).clamp_min(scalar(v)))) \
  F(T, void, cminValue, (T *r, T *t, real v), assign(r, view(t).clamp_max(scalar(v)))) \
  F(T, void, cadd, (T *r, T *t, real v, T *u), assign(r, view(t).add(paired(u, t), scalar(v)))) \
  F(T, void, csub, (T *r, T *t, real v, T *u), assign(r, view(t).sub(paired(u, t), scalar(v)))) \
  F(T, void, cmul, (T *r, T *t, T *u), assign(r, view(t).mul(paired(u, t)))) \
  F(T, void, cdiv, (T *r, T *t, T *u), assign(r, view(t).div(paired(u, t), rounding(t)))) \
  F(T, void, cpow, (T *r, T *t, T *u), assign(r, view(t).pow(paired(u, t)))) \
  F(T, void, cmax, (T *r, T *t, T *u), assign(r, view(t).maximum(paired(u, t)))) \
  F(T, void, cmin, (T *r, T *t, T *u), assign(r, view(t).minimum(paired(u, t)))) \
  F(T, void, addcmul, (T *r, T *t, real v, T *a, T *b), \
    assign(r, view(t).addcmul(paired(a, t), paired(b, t), scalar(v)))) \
  F(T, void, addcdiv, (T *r, T *t, real v, T *a, T *b), \
    assign(r, view(t).add(paired(a, t).mul(scalar(v)).div(paired(b, t), rounding(t))))) \
  F(T, void, round, (T *r, T *t), assign(r, roundAwayFromZero(view(t)))) \
  F(T, void, cinv, (T *r, T *t), assign(r, view(t).reciprocal())) \
  TENSORLIFT_TH_UNARY(F, T, neg) TENSORLIFT_TH_UNARY(F, T, abs) TENSORLIFT_TH_UNARY(F, T, sign) \
  TENSORLIFT_TH_UNARY(F, T, exp) TENSORLIFT_TH_UNARY(F, T, log) TENSORLIFT_TH_UNARY(F, T, log1p) \
  TENSORLIFT_TH_UNARY(F, T, sqrt) TENSORLIFT_TH_UNARY(F, T, rsqrt) TENSORLIFT_TH_UNARY(F, T, sigmoid) \
  TENSORLIFT_TH_UNARY(F, T, sin) TENSORLIFT_TH_UNARY(F, T, cos) TENSORLIFT_TH_UNARY(F, T, tanh) \
  TENSORLIFT_TH_UNARY(F, T, floor) TENSORLIFT_TH_UNARY(F, T, ceil) TENSORLIFT_TH_UNARY(F, T, trunc) \
  TENSORLIFT_TH_COMPARE(F, T, real, Mask, lt) TENSORLIFT_TH_COMPARE(F, T, real, Mask, le) \
  TENSORLIFT_TH_COMPARE(F, T, real, Mask, gt) TENSORLIFT_TH_COMPARE(F, T, real, Mask, ge) \
  TENSORLIFT_TH_COMPARE(F, T, real, Mask, eq) TENSORLIFT_TH_COMPARE(F, T, real, Mask, ne) \
  F(T, int, equal, (T *t, T *u), view(t).equal(view(u))) \
  \
  F(T, real, minall, (T *t), item<real>(view(t).min())) \
  F(T, real, maxall, (T *t), item<real>(view(t).max())) \
  F(T, accreal, sumall, (T *t), item<accreal>(widen<accreal>(view(t)).sum())) \
  F(T, accreal, prodall, (T *t), item<accreal>(widen<accreal>(view(t)).prod())) \
  F(T, accreal, meanall, (T *t), item<accreal>(widen<accreal>(view(t)).mean())) \
  F(T, accreal, normall, (T *t, real p), item<accreal>(widen<accreal>(view(t)).norm(scalar(p)))) \
  F(T, accreal, dot, (T *t, T *u), item<accreal>(widen<accreal>(view(t)).mul(paired(u, t)).sum())) \
  F(T, void, sum, (T *r, T *t, int d, int keep), assign(r, view(t).sum(dimension(t, d), keep))) \
  F(T, void, prod, (T *r, T *t, int d, int keep), assign(r, view(t).prod(dimension(t, d), keep))) \
  F(T, void, mean, (T *r, T *t, int d, int keep), assign(r, view(t).mean(dimension(t, d), keep))) \
  F(T, void, cumsum, (T *r, T *t, int d), assign(r, view(t).cumsum(dimension(t, d)))) \
  F(T, void, max, (T *r, Index *i, T *t, int d, int keep), assign(r, i, view(t).max(dimension(t, d), keep))) \
  F(T, void, min, (T *r, Index *i, T *t, int d, int keep), assign(r, i, view(t).min(dimension(t, d), keep))) \
  F(T, void, sort, (T *r, Index *i, T *t, int d, int descending), \
    assign(r, i, view(t).sort(dimension(t, d), descending != 0))) \
  F(T, void, topk, (T *r, Index *i, T *t, int64_t k, int d, int largest, int sorted), \
    assign(r, i, view(t).topk(k, dimension(t, d), largest, sorted))) \
  \
  F(T, void, indexSelect, (T *r, T *t, int d, Index *i), assign(r, view(t).index_select(dimension(t, d), view(i)))) \
  F(T, void, indexCopy, (T *t, int d, Index *i, T *u), (void)view(t).index_copy_(dimension(t, d), view(i), view(u))) \
  F(T, void, indexAdd, (T *t, int d, Index *i, T *u), (void)view(t).index_add_(dimension(t, d), view(i), view(u))) \
  F(T, void, indexFill, (T *t, int d, Index *i, real v), (void)view(t).index_fill_(dimension(t, d), view(i), scalar(v))) \
  F(T, void, gather, (T *r, T *t, int d, Index *i), assign(r, view(t).gather(dimension(t, d), view(i)))) \
  F(T, void, scatter, (T *t, int d, Index *i, T *u), (void)view(t).scatter_(dimension(t, d), view(i), view(u))) \
  F(T, void, scatterAdd, (T *t, int d, Index *i, T *u), (void)view(t).scatter_add_(dimension(t, d), view(i), view(u))) \
  F(T, void, maskedFill, (T *t, Mask *m, real v), (void)view(t).masked_fill_(paired(m, t).ne(0), scalar(v))) \
  F(T, void, maskedSelect, (T *r, T *t, Mask *m), assign(r, view(t).masked_select(paired(m, t).ne(0)))) \
  F(T, void, nonzero, (Index *r, T *t), assign(r, view(t).nonzero())) \
  \
  TENSORLIFT_TH_PRODUCT(F, T, real, addmm) TENSORLIFT_TH_PRODUCT(F, T, real, addmv) \
  TENSORLIFT_TH_PRODUCT(F, T, real, addr) TENSORLIFT_TH_PRODUCT(F, T, real, addbmm) \
  TENSORLIFT_TH_PRODUCT(F, T, real, baddbmm)

#define TENSORLIFT_TH_UNARY(F, T, name) F(T, void, name, (T *r, T *t), assign(r, view(t).name()))

#define TENSORLIFT_TH_COMPARE(F, T, real, Mask, name) \
  F(T, void, name##Value, (Mask *r, T *t, real v), assign(r, view(t).name(scalar(v)))) \
  F(T, void, name##Tensor, (Mask *r, T *t, T *u), assign(r, view(t).name(paired(u, t))))

/* Each factor stands before what it multiplies. */
#define TENSORLIFT_TH_PRODUCT(F, T, real, name) \
  F(T, void, name, (T *r, real beta, T *t, real alpha, T *a, T *b), \
    assign(r, view(t).name(view(a), view(b), scalar(beta), scalar(alpha))))

/* The rest take no tensor, and their rows are F(result, name, (parameters), definition). */
#define TENSORLIFT_TH_BLAS_FUNCTIONS(F, prefix, real) \
  F(void, prefix##_gemm, \
    (char ta, char tb, int64_t m, int64_t n, int64_t k, real alpha, const real *a, int64_t lda, \
     const real *b, int64_t ldb, real beta, real *c, int64_t ldc), \
    legacy::gemm(ta, tb, m, n, k, alpha, a, lda, b, ldb, beta, c, ldc)) \
  F(void, prefix##_gemv, \
    (char t, int64_t m, int64_t n, real alpha, const real *a, int64_t lda, const real *x, int64_t incx, \
     real beta, real *y, int64_t incy), \
    legacy::gemv(t, m, n, alpha, a, lda, x, incx, beta, y, incy))

#define TENSORLIFT_TH_CUBLAS_FUNCTIONS(F, letter, real) \
  F(void, THCudaBlas_##letter##gemm, \
    (THCState *s, char ta, char tb, int64_t m, int64_t n, int64_t k, real alpha, const real *a, int64_t lda, \
     const real *b, int64_t ldb, real beta, real *c, int64_t ldc), \
    ::THCudaBlas_##letter##gemm(s, ta, tb, m, n, k, alpha, a, lda, b, ldb, beta, c, ldc)) \
  F(void, THCudaBlas_##letter##gemmBatched, \
    (THCState *s, char ta, char tb, int64_t m, int64_t n, int64_t k, real alpha, const real **a, int64_t lda, \
     const real **b, int64_t ldb, real beta, real **c, int64_t ldc, int64_t count), \
    ::THCudaBlas_##letter##gemmBatched(s, ta, tb, m, n, k, alpha, a, lda, b, ldb, beta, c, ldc, count)) \
  F(void, THCudaBlas_##letter##gemv, \
    (THCState *s, char t, int64_t m, int64_t n, real alpha, const real *a, int64_t lda, const real *x, \
     int64_t incx, real beta, real *y, int64_t incy), \
    ::THCudaBlas_##letter##gemv(s, t, m, n, alpha, a, lda, x, incx, beta, y, incy))

/* While there were C extensions, THCudaMalloc and THCudaFree gave an error code. */
#define TENSORLIFT_TH_STATE_FUNCTIONS(F) \
  F(cudaStream_t, THCState_getCurrentStream, (THCState *s), ::THCState_getCurrentStream(s)) \
  F(cublasHandle_t, THCState_getCurrentBlasHandle, (THCState *s), ::THCState_getCurrentBlasHandle(s)) \
  F(struct cudaDeviceProp *, THCState_getCurrentDeviceProperties, (THCState *s), \
    ::THCState_getCurrentDeviceProperties(s)) \
  F(cudaError_t, THCudaMalloc, (THCState *s, void **memory, size_t bytes), \
    *memory = ::THCudaMalloc(s, bytes), cudaSuccess) \
  F(cudaError_t, THCudaFree, (THCState *s, void *memory), ::THCudaFree(s, memory), cudaSuccess) \
  F(void, THCudaCheck, (cudaError_t error), legacy::checkCuda(error, "THCudaCheck", 0)) \
  F(void, THCublasCheck, (cublasStatus_t status), legacy::checkCublas(status, "THCublasCheck", 0)) \
  F(void, THCAssertSameGPU, (int same), require(same, "arguments are located on different GPUs")) \
  TENSORLIFT_TH_CUBLAS_FUNCTIONS(F, S, float) \
  TENSORLIFT_TH_CUBLAS_FUNCTIONS(F, D, double)

#define TENSORLIFT_TH_UNWRAP(...) __VA_ARGS__

/* clang-format on */

#endif
