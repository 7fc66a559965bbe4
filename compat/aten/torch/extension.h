#pragma once

#include <torch/all.h>

#if __has_include(<Python.h>)
#include <torch/python.h>
#else
// Kernels include this header too, and have no use for Python.
#define PYBIND11_MODULE(...)                                                                       \
  static_assert(false, "a Python module needs Python.h; install Python's development files");      \
  void unusable()
#endif
