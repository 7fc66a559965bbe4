// The CUDA component. Link `tensorlift::cuda`; that alone also makes `kCUDA` work in factories and
// copies.
#pragma once

#include <tensorlift/cuda/Memory.h>
#include <tensorlift/cuda/Stream.h>
#include <tensorlift/tensorlift.h>
