// The error codes that cuFFT dropped in CUDA 13, for the code that gives each its name. Read after
// its header.
#pragma once

#if !defined(TENSORLIFT_NO_LEGACY) && CUFFT_VERSION >= 12000

#include "deprecation.h"

#ifndef CUFFT_INCOMPLETE_PARAMETER_LIST
TENSORLIFT_OLD_NAME("cuFFT never returns it [cuda/cufft-incomplete-parameter-list]")
constexpr auto CUFFT_INCOMPLETE_PARAMETER_LIST = static_cast<cufftResult>(0xA);
#endif

#ifndef CUFFT_PARSE_ERROR
TENSORLIFT_OLD_NAME("cuFFT never returns it [cuda/cufft-parse-error]")
constexpr auto CUFFT_PARSE_ERROR = static_cast<cufftResult>(0xC);
#endif

#ifndef CUFFT_LICENSE_ERROR
TENSORLIFT_OLD_NAME("cuFFT never returns it [cuda/cufft-license-error]")
constexpr auto CUFFT_LICENSE_ERROR = static_cast<cufftResult>(0xF);
#endif

#endif
