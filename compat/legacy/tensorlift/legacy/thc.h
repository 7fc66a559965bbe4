// All that <THC/THC.h> declared.
#pragma once

#include "th_blas.h"
#include "thc_blas.h"
#include "thc_division.h"

// This one needs the CUDA runtime, which the others bring.
#include "cuda.h"
