// How `parallel_for` runs, for code that chooses between atomics and a serial loop.
#pragma once

// It uses PyTorch's threads even without OpenMP, which PyTorch only does for a pool of its own.
#ifdef _OPENMP
#define AT_PARALLEL_OPENMP 1
#define AT_PARALLEL_NATIVE 0
#else
#define AT_PARALLEL_OPENMP 0
#define AT_PARALLEL_NATIVE 1
#endif

// The binary cannot link with the libraries that PyTorch bundles.
#define AT_MKL_ENABLED() 0
#define AT_MKLDNN_ENABLED() 0
#define AT_NNPACK_ENABLED() 0
