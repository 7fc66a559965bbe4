// A made-up tensor library with an old and a new API. It includes nothing, so that tests are quick.
#pragma once

#define ACME_VERSION 3
#define ACME_ENFORCE(Condition, ...) acme::enforce(Condition, #Condition)
#ifndef ACME_NO_LEGACY
#define ACME_CHECK(...) ACME_ENFORCE(__VA_ARGS__)
#endif

#define ACME_DISPATCH(...)                                                                         \
  do {                                                                                             \
    {                                                                                              \
      using scalar_t = float;                                                                      \
      __VA_ARGS__();                                                                               \
    }                                                                                              \
    {                                                                                              \
      using scalar_t = double;                                                                     \
      __VA_ARGS__();                                                                               \
    }                                                                                              \
  } while (0)

namespace acme {

void enforce(bool Holds, const char *Text);

template <typename T>
struct List {
  long size() const;
  T *data() const;
  T &operator[](long) const;
};

struct View {
  long size() const;
  long operator[](long) const;
};

struct Kind {
  bool is_fast() const;
  bool operator==(const Kind &) const;
};

template <typename T, int N>
struct GenericAccessor {
  T *data() const;
};

struct Tensor {
  int dim() const;
  long numel() const;
  long size(int) const;
  View sizes() const;
  Kind dtype() const;
  void dtype(Kind);
  bool is_fast() const;
  bool same_kind(const Tensor &) const;
  Tensor contiguous() const;
  void *data() const;
  template <typename T>
  T *data_ptr() const;
  template <typename T, int N>
  GenericAccessor<T, N> generic_accessor() const;
#ifndef ACME_NO_LEGACY
  int ndim() const;
  long size() const;
  long dim(int) const;
  const List<long> &dims() const;
  Kind meta() const;
  Kind kind() const;
  template <typename T>
  T *data() const;
  template <typename T, int N>
  GenericAccessor<T, N> accessor() const;
#endif
};

Tensor zeros(long Count, Kind Of);

/// Calls back from inside a library body, as `std::for_each` does.
template <typename T, typename F>
void visit(T &Value, F Callback) {
  Callback(Value);
}

#ifndef ACME_NO_LEGACY
template <typename T, int N>
using Accessor = GenericAccessor<T, N>;
Tensor make(Kind Of, long Count);
int old_device(int);
#endif
int new_device(int);

} // namespace acme
