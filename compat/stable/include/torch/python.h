#pragma once

// pybind11 takes longer to compile than all the rest, and most kernels include it only because it
// is part of <torch/extension.h>. The compiler wrapper defines this for a source that never names
// it.
#if !defined(TENSORLIFT_LEAN_HEADERS) || defined(PYBIND11_VERSION_MAJOR)
#include <tensorlift/stable/pybind.h>
#else
#include <tensorlift/stable/Python.h>
#include <torch/types.h>

// The small ones among the headers that pybind11 brings in.
#include <Python.h>
#include <cassert>
#include <deque>
#include <list>
#include <stack>
#include <typeindex>
#include <variant>

// A header that includes pybind11 itself would compile, and lack the casters for tensors. This way
// the wrapper tries again.
#pragma GCC poison pybind11 PYBIND11_MODULE PYBIND11_VERSION_MAJOR
#endif
