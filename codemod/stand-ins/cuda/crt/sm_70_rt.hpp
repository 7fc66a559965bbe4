// The intrinsics of Volta, which Clang's own headers take from this file.
#pragma once

template <typename T>
__device__ unsigned __match_any_sync(unsigned, T);
template <typename T>
__device__ unsigned __match_all_sync(unsigned, T, int *);
__device__ void __nanosleep(unsigned);
