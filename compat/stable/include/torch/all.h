#pragma once

#include <ATen/Parallel.h>
#include <ATen/core/op_registration/op_registration.h>
#include <ATen/record_function.h>
#include <torch/autograd.h>
#include <torch/cuda.h>
#include <torch/custom_class.h>
#include <torch/library.h>
#include <torch/types.h>
#include <torch/version.h>

// Much code relies on PyTorch to bring these in.
#include <fstream>
#include <iomanip>
#include <queue>

// Few kernels use these. The compiler wrapper defines this macro, and tries again if it has to.
#ifndef TENSORLIFT_LEAN_HEADERS
#include <ATen/core/dispatch/Dispatcher.h>
#include <random>
#include <stack>
#include <thread>
#include <torch/fft.h>
#include <torch/nn.h>
#include <torch/script.h>
#include <torch/serialize.h>
#include <torch/special.h>
#endif
