#pragma once

// pybind11 takes longer to compile than all the rest, and most kernels include it only because it
// is part of <torch/extension.h>. The compiler wrapper defines this for a file that never names it.
#ifndef TENSORLIFT_LEAN_HEADERS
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
#endif
