#pragma once
#pragma GCC system_header

#include_next <ATen/ATen.h>

// PyTorch brings these in, and few files use them. See <tensorlift/stable/standard_headers.h>.
#ifndef TENSORLIFT_LEAN_HEADERS
#include <ATen/ExpandUtils.h>
#include <ATen/MemoryOverlap.h>
#include <ATen/TensorGeometry.h>
#include <ATen/core/ivalue.h>
#include <c10/core/DispatchKey.h>
#include <c10/util/CallOnce.h>
#include <c10/util/FunctionRef.h>
#include <c10/util/Metaprogramming.h>
#include <c10/util/ScopeExit.h>
#include <c10/util/TypeCast.h>
#include <c10/util/bit_cast.h>
#include <c10/util/complex_math.h>
#include <c10/util/hash.h>
#include <c10/util/strides.h>
#endif
