// The atomics for half, bfloat16 and the integer types now live in ATen.
#pragma once

#include <ATen/cuda/Atomic.cuh>
