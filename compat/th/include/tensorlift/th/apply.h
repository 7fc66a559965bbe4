/* TH's macros that run a body for each element of some tensors, or for each slice of them.
 *
 * A body reads and writes the variables that these declare, and may `break` or `continue`. So
 * their names and the nesting of the loops are part of the API. <TH/TH.h> includes this last.
 */
#ifndef TENSORLIFT_TH_APPLY_H
#define TENSORLIFT_TH_APPLY_H

/* What the loops need of a tensor, whatever its element type. */
typedef struct {
  const char *name;
  const int64_t *size, *stride;
  int rank;
} tensorlift_th_shape;

#define TENSORLIFT_TH_SHAPE(t)                                                                     \
  tensorlift_th_shape t##_tensorlift_shape = {#t, t->size, t->stride, t->nDimension};
#define TENSORLIFT_TH_DATA(t) ((t)->storage->data + (t)->storageOffset)

static inline void tensorlift_th_expect(int same, const char *what, tensorlift_th_shape a,
                                        tensorlift_th_shape b) {
  if (!same)
    THError("inconsistent tensor size, expected %s %s and %s %s to have the same %s", a.name,
            _THSizeDesc(a.size, a.rank).str, b.name, _THSizeDesc(b.size, b.rank).str, what);
}

/* Elements.
 *
 * They are paired in row-major order, whatever the shapes. A tensor `t` is cut into runs of
 * `t_size` elements that are `t_stride` apart, and `t_data` is at element `t_i` of a run.
 */

/* Gives the number of elements. */
static inline int64_t tensorlift_th_cut_runs(tensorlift_th_shape t, int64_t *size,
                                             int64_t *stride) {
  int64_t count = t.rank != 0;
  int d;
  *size = *stride = 1;
  for (d = t.rank; d-- != 0; count *= t.size[d]) {
    if (count == 1 && t.size[d] != 1)
      *stride = t.stride[d];
    if (count == *size && t.stride[d] == *size * *stride)
      *size *= t.size[d];
  }
  return count;
}

static inline int64_t tensorlift_th_offset(tensorlift_th_shape t, int64_t element) {
  int64_t offset = 0;
  for (; element != 0; element /= t.size[t.rank]) {
    --t.rank;
    offset += element % t.size[t.rank] * t.stride[t.rank];
  }
  return offset;
}

/* A body frees `t_counter` before it raises an error. */
#define TENSORLIFT_TH_BEGIN_RUNS(type, t)                                                          \
  TENSORLIFT_TH_SHAPE(t)                                                                           \
  int64_t *t##_counter __attribute__((unused)) = NULL;                                             \
  int64_t t##_size, t##_stride, t##_i = 0, t##_tensorlift_done = 0;                                \
  int64_t t##_n = tensorlift_th_cut_runs(t##_tensorlift_shape, &t##_size, &t##_stride);            \
  type *t##_data = t##_n ? TENSORLIFT_TH_DATA(t) : NULL;
#define TENSORLIFT_TH_BEGIN_RUNS_LIKE(first, type, t)                                              \
  TENSORLIFT_TH_BEGIN_RUNS(type, t)                                                                \
  tensorlift_th_expect(first##_n == t##_n, "number of elements", first##_tensorlift_shape,         \
                       t##_tensorlift_shape);

#define TENSORLIFT_TH_IS_IN_RUN(t) (t##_i < t##_size)
#define TENSORLIFT_TH_NEXT_ELEMENT(t) (++t##_i, t##_data += t##_stride)
#define TENSORLIFT_TH_NEXT_RUN(t)                                                                  \
  {                                                                                                \
    if ((t##_tensorlift_done += t##_size) == t##_n)                                                \
      break;                                                                                       \
    t##_data =                                                                                     \
        TENSORLIFT_TH_DATA(t) + tensorlift_th_offset(t##_tensorlift_shape, t##_tensorlift_done);   \
    t##_i = 0;                                                                                     \
  }
#define TENSORLIFT_TH_END_RUN(t)                                                                   \
  if (!TENSORLIFT_TH_IS_IN_RUN(t))                                                                 \
  TENSORLIFT_TH_NEXT_RUN(t)

#define TENSORLIFT_TH_FOR_ELEMENTS(first, more, next, end, ...)                                    \
  int TH_TENSOR_APPLY_hasFinished = first##_n == 0;                                                \
  while (!TH_TENSOR_APPLY_hasFinished) {                                                           \
    for (; more; next) {                                                                           \
      __VA_ARGS__                                                                                  \
    }                                                                                              \
    end                                                                                            \
  }

/* Slices.
 *
 * A slice has the `t_size` elements along one dimension, which are `t_stride` apart from `t_data`
 * on. TH_TENSOR_DIM_APPLY_counter holds its indices, of which the first changes fastest.
 */

static inline int64_t *tensorlift_th_new_counter(tensorlift_th_shape t) {
  const size_t bytes = t.rank * sizeof(int64_t);
  return (int64_t *)memset(THAlloc(bytes), 0, bytes);
}

/* Gives the dimension whose index has grown, or -1 after the last slice. */
static inline int tensorlift_th_next_slice(int64_t *counter, tensorlift_th_shape t, int along) {
  int d;
  for (d = 0; d != t.rank; counter[d++] = 0)
    if (d != along && ++counter[d] != t.size[d])
      return d;
  return -1;
}

/* How far that moves `t`. The sizes that count are those of the first tensor. */
static inline int64_t tensorlift_th_step(tensorlift_th_shape first, tensorlift_th_shape t,
                                         int along, int d) {
  int64_t step = t.stride[d];
  while (d-- != 0)
    if (d != along)
      step -= (first.size[d] - 1) * t.stride[d];
  return step;
}

static inline void tensorlift_th_expect_same_slices(tensorlift_th_shape a, tensorlift_th_shape b,
                                                    int along) {
  int d;
  for (d = 0; d != a.rank; ++d)
    tensorlift_th_expect(d == along || a.size[d] == b.size[d],
                         "size apart from the dimension of the slices", a, b);
}

#define TENSORLIFT_TH_BEGIN_SLICES(first, type, t, along)                                          \
  TENSORLIFT_TH_SHAPE(t)                                                                           \
  tensorlift_th_expect(first->nDimension == t->nDimension, "number of dimensions",                 \
                       first##_tensorlift_shape, t##_tensorlift_shape);                            \
  type *t##_data = TENSORLIFT_TH_DATA(t);                                                          \
  int64_t t##_size __attribute__((unused)) = t->size[along];                                       \
  int64_t t##_stride __attribute__((unused)) = t->stride[along];
#define TENSORLIFT_TH_SAME_SLICES(first, t, along)                                                 \
  tensorlift_th_expect_same_slices(first##_tensorlift_shape, t##_tensorlift_shape, along);
#define TENSORLIFT_TH_NEXT_SLICE(first, t, along)                                                  \
  t##_data += tensorlift_th_step(first##_tensorlift_shape, t##_tensorlift_shape, along,            \
                                 TH_TENSOR_DIM_APPLY_i);

#define TENSORLIFT_TH_BEGIN_FIRST_SLICES(type, t, along)                                           \
  int TH_TENSOR_DIM_APPLY_hasFinished = 0, TH_TENSOR_DIM_APPLY_i;                                  \
  if ((along) < 0 || (along) >= t->nDimension)                                                     \
    THError("invalid dimension %d (expected to be 0 <= dim < %d)", (int)(along), t->nDimension);   \
  TENSORLIFT_TH_BEGIN_SLICES(t, type, t, along)

/* `next` moves the tensors after the first. */
#define TENSORLIFT_TH_FOR_SLICES(first, along, next, ...)                                          \
  int64_t *TH_TENSOR_DIM_APPLY_counter = tensorlift_th_new_counter(first##_tensorlift_shape);      \
  while (!TH_TENSOR_DIM_APPLY_hasFinished) {                                                       \
    {__VA_ARGS__} TH_TENSOR_DIM_APPLY_i =                                                          \
        tensorlift_th_next_slice(TH_TENSOR_DIM_APPLY_counter, first##_tensorlift_shape, along);    \
    if (TH_TENSOR_DIM_APPLY_i < 0)                                                                 \
      break;                                                                                       \
    TENSORLIFT_TH_NEXT_SLICE(first, first, along) next                                             \
  }                                                                                                \
  THFree(TH_TENSOR_DIM_APPLY_counter);

/* The API. */
/* clang-format off */

/* With one tensor, `break` goes on to the next run. */
#define TH_TENSOR_APPLY(A, a, ...) { \
  TENSORLIFT_TH_BEGIN_RUNS(A, a) \
  TENSORLIFT_TH_FOR_ELEMENTS(a, TENSORLIFT_TH_IS_IN_RUN(a), TENSORLIFT_TH_NEXT_ELEMENT(a), \
    TENSORLIFT_TH_NEXT_RUN(a), __VA_ARGS__) }

#define TH_TENSOR_APPLY2(A, a, B, b, ...) { \
  TENSORLIFT_TH_BEGIN_RUNS(A, a) \
  TENSORLIFT_TH_BEGIN_RUNS_LIKE(a, B, b) \
  TENSORLIFT_TH_FOR_ELEMENTS(a, TENSORLIFT_TH_IS_IN_RUN(a) && TENSORLIFT_TH_IS_IN_RUN(b), \
    (TENSORLIFT_TH_NEXT_ELEMENT(a), TENSORLIFT_TH_NEXT_ELEMENT(b)), \
    TENSORLIFT_TH_END_RUN(a) TENSORLIFT_TH_END_RUN(b), __VA_ARGS__) }

#define TH_TENSOR_APPLY3(A, a, B, b, C, c, ...) { \
  TENSORLIFT_TH_BEGIN_RUNS(A, a) \
  TENSORLIFT_TH_BEGIN_RUNS_LIKE(a, B, b) \
  TENSORLIFT_TH_BEGIN_RUNS_LIKE(a, C, c) \
  TENSORLIFT_TH_FOR_ELEMENTS(a, \
    TENSORLIFT_TH_IS_IN_RUN(a) && TENSORLIFT_TH_IS_IN_RUN(b) && TENSORLIFT_TH_IS_IN_RUN(c), \
    (TENSORLIFT_TH_NEXT_ELEMENT(a), TENSORLIFT_TH_NEXT_ELEMENT(b), TENSORLIFT_TH_NEXT_ELEMENT(c)), \
    TENSORLIFT_TH_END_RUN(a) TENSORLIFT_TH_END_RUN(b) TENSORLIFT_TH_END_RUN(c), __VA_ARGS__) }

#define TH_TENSOR_DIM_APPLY(A, a, along, ...) { \
  TENSORLIFT_TH_BEGIN_FIRST_SLICES(A, a, along) \
  TENSORLIFT_TH_FOR_SLICES(a, along, , __VA_ARGS__) }

#define TH_TENSOR_DIM_APPLY2(A, a, B, b, along, ...) { \
  TENSORLIFT_TH_BEGIN_FIRST_SLICES(A, a, along) \
  TENSORLIFT_TH_BEGIN_SLICES(a, B, b, along) \
  TENSORLIFT_TH_SAME_SLICES(a, b, along) \
  TENSORLIFT_TH_FOR_SLICES(a, along, TENSORLIFT_TH_NEXT_SLICE(a, b, along), __VA_ARGS__) }

/* Later releases took, before the body, the name of a macro that checks the sizes. `##` keeps the
 * body from being expanded, and so from showing more commas, while the arguments are counted. */
#define TH_TENSOR_DIM_APPLY3(A, a, B, b, C, c, along, x, ...) \
  TENSORLIFT_TH_THIRD(, ##__VA_ARGS__, TENSORLIFT_TH_CHECKED_APPLY3, TENSORLIFT_TH_PLAIN_APPLY3, ) \
    (A, a, B, b, C, c, along, x, ##__VA_ARGS__)
#define TENSORLIFT_TH_THIRD(a, b, c, ...) c
#define TENSORLIFT_TH_PLAIN_APPLY3(A, a, B, b, C, c, along, ...) \
  TENSORLIFT_TH_CHECKED_APPLY3(A, a, B, b, C, c, along, TH_TENSOR_DIM_APPLY3_SIZE_EQ_EXCEPT_DIM, \
    __VA_ARGS__)
#define TENSORLIFT_TH_CHECKED_APPLY3(A, a, B, b, C, c, along, check, ...) { \
  TENSORLIFT_TH_BEGIN_FIRST_SLICES(A, a, along) \
  TENSORLIFT_TH_BEGIN_SLICES(a, B, b, along) \
  TENSORLIFT_TH_BEGIN_SLICES(a, C, c, along) \
  check(a, b, c, along) \
  TENSORLIFT_TH_FOR_SLICES(a, along, \
    TENSORLIFT_TH_NEXT_SLICE(a, b, along) TENSORLIFT_TH_NEXT_SLICE(a, c, along), __VA_ARGS__) }
#define TH_TENSOR_DIM_APPLY3_SIZE_EQ_EXCEPT_DIM(a, b, c, along) \
  { TENSORLIFT_TH_SAME_SLICES(a, b, along) TENSORLIFT_TH_SAME_SLICES(a, c, along) }

/* One element, with no check of the indices. */
#define THTensor_fastGet1d(t, i) (TENSORLIFT_TH_DATA(t)[(i) * (t)->stride[0]])
#define THTensor_fastGet2d(t, i, j) ((&THTensor_fastGet1d(t, i))[(j) * (t)->stride[1]])
#define THTensor_fastGet3d(t, i, j, k) ((&THTensor_fastGet2d(t, i, j))[(k) * (t)->stride[2]])
#define THTensor_fastGet4d(t, i, j, k, l) ((&THTensor_fastGet3d(t, i, j, k))[(l) * (t)->stride[3]])
#define THTensor_fastSet1d(t, i, value) (THTensor_fastGet1d(t, i) = (value))
#define THTensor_fastSet2d(t, i, j, value) (THTensor_fastGet2d(t, i, j) = (value))
#define THTensor_fastSet3d(t, i, j, k, value) (THTensor_fastGet3d(t, i, j, k) = (value))
#define THTensor_fastSet4d(t, i, j, k, l, value) (THTensor_fastGet4d(t, i, j, k, l) = (value))

/* clang-format on */

#endif
