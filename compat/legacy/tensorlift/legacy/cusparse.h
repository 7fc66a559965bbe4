// The constants that cuSPARSE renamed in CUDA 12. Read after its header.
#pragma once

#if !defined(TENSORLIFT_NO_LEGACY) && CUSPARSE_VERSION >= 12000

#include "deprecation.h"

#ifndef CUSPARSE_MV_ALG_DEFAULT
TENSORLIFT_OLD_NAME("use CUSPARSE_SPMV_ALG_DEFAULT [cuda/cusparse-mv-alg-default]")
constexpr auto CUSPARSE_MV_ALG_DEFAULT = CUSPARSE_SPMV_ALG_DEFAULT;
#endif

#ifndef CUSPARSE_COOMV_ALG
TENSORLIFT_OLD_NAME("use CUSPARSE_SPMV_COO_ALG1 [cuda/cusparse-coomv-alg]")
constexpr auto CUSPARSE_COOMV_ALG = CUSPARSE_SPMV_COO_ALG1;
#endif

#ifndef CUSPARSE_CSRMV_ALG1
TENSORLIFT_OLD_NAME("use CUSPARSE_SPMV_CSR_ALG1 [cuda/cusparse-csrmv-alg1]")
constexpr auto CUSPARSE_CSRMV_ALG1 = CUSPARSE_SPMV_CSR_ALG1;
#endif

#ifndef CUSPARSE_CSRMV_ALG2
TENSORLIFT_OLD_NAME("use CUSPARSE_SPMV_CSR_ALG2 [cuda/cusparse-csrmv-alg2]")
constexpr auto CUSPARSE_CSRMV_ALG2 = CUSPARSE_SPMV_CSR_ALG2;
#endif

#ifndef CUSPARSE_MM_ALG_DEFAULT
TENSORLIFT_OLD_NAME("use CUSPARSE_SPMM_ALG_DEFAULT [cuda/cusparse-mm-alg-default]")
constexpr auto CUSPARSE_MM_ALG_DEFAULT = CUSPARSE_SPMM_ALG_DEFAULT;
#endif

#ifndef CUSPARSE_COOMM_ALG1
TENSORLIFT_OLD_NAME("use CUSPARSE_SPMM_COO_ALG1 [cuda/cusparse-coomm-alg1]")
constexpr auto CUSPARSE_COOMM_ALG1 = CUSPARSE_SPMM_COO_ALG1;
#endif

#ifndef CUSPARSE_COOMM_ALG2
TENSORLIFT_OLD_NAME("use CUSPARSE_SPMM_COO_ALG2 [cuda/cusparse-coomm-alg2]")
constexpr auto CUSPARSE_COOMM_ALG2 = CUSPARSE_SPMM_COO_ALG2;
#endif

#ifndef CUSPARSE_COOMM_ALG3
TENSORLIFT_OLD_NAME("use CUSPARSE_SPMM_COO_ALG3 [cuda/cusparse-coomm-alg3]")
constexpr auto CUSPARSE_COOMM_ALG3 = CUSPARSE_SPMM_COO_ALG3;
#endif

#ifndef CUSPARSE_CSRMM_ALG1
TENSORLIFT_OLD_NAME("use CUSPARSE_SPMM_CSR_ALG1 [cuda/cusparse-csrmm-alg1]")
constexpr auto CUSPARSE_CSRMM_ALG1 = CUSPARSE_SPMM_CSR_ALG1;
#endif

#endif
