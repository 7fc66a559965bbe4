#pragma once

#include <tensorlift/legacy/old_header.h>
#ifndef TENSORLIFT_LEGACY_QUIET
#warning "<THC/THCAtomics.cuh> is gone: use <ATen/cuda/Atomic.cuh> [thc/atomics-header]"
#endif

#include <ATen/cuda/Atomic.cuh>
