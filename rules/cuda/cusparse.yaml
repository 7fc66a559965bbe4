# What cuSPARSE dropped in CUDA 11 and 12. Its generic API needs descriptors and work buffers, whose
# lifetime is the program's to choose, so only constants are edited.
tables:
  # Each of these came in four precisions.
  routines:
    - {id: csrmv, old: csrmv, new: "cusparseSpMV, with a CSR descriptor and dense vector descriptors"}
    - {id: csrmm, old: csrmm, new: "cusparseSpMM, with a CSR descriptor and dense matrix descriptors"}
    - {id: csrmm2, old: csrmm2, new: "cusparseSpMM, with a CSR descriptor and dense matrix descriptors"}
    - {id: gemmi, old: gemmi, new: "cusparseSpMM on the transposes, since it takes the sparse matrix first"}
    - {id: csrgemm, old: csrgemm, new: "cusparseSpGEMM_workEstimation, cusparseSpGEMM_compute and cusparseSpGEMM_copy"}
    - {id: csrgemm2, old: csrgemm2, new: cusparseSpGEMM_compute and cusparseSpGEMM_copy}
    - {id: csrgemm2-buffer-size-ext, old: csrgemm2_bufferSizeExt, new: cusparseSpGEMM_workEstimation}
    - {id: csrgeam, old: csrgeam, new: "the csrgeam2 of this precision, with a work buffer"}
    - {id: csr2csc, old: csr2csc, new: "cusparseCsr2cscEx2, with a work buffer; it takes the offsets before the indices"}
    - {id: csr2dense, old: csr2dense, new: cusparseSparseToDense}
    - {id: csc2dense, old: csc2dense, new: cusparseSparseToDense}
    - {id: dense2csr, old: dense2csr, new: cusparseDenseToSparse_analysis and cusparseDenseToSparse_convert}
    - {id: dense2csc, old: dense2csc, new: cusparseDenseToSparse_analysis and cusparseDenseToSparse_convert}
    - {id: csrsv-analysis, old: csrsv_analysis, new: cusparseSpSV_analysis}
    - {id: csrsv-solve, old: csrsv_solve, new: cusparseSpSV_solve}
    - {id: csrsv2-buffer-size, old: csrsv2_bufferSize, new: cusparseSpSV_bufferSize}
    - {id: csrsv2-analysis, old: csrsv2_analysis, new: cusparseSpSV_analysis}
    - {id: csrsv2-solve, old: csrsv2_solve, new: cusparseSpSV_solve}
    - {id: csrsm-analysis, old: csrsm_analysis, new: cusparseSpSM_analysis}
    - {id: csrsm-solve, old: csrsm_solve, new: cusparseSpSM_solve}
    - {id: csrsm2-buffer-size-ext, old: csrsm2_bufferSizeExt, new: cusparseSpSM_bufferSize}
    - {id: csrsm2-analysis, old: csrsm2_analysis, new: cusparseSpSM_analysis}
    - {id: csrsm2-solve, old: csrsm2_solve, new: cusparseSpSM_solve}
    - {id: csrilu0, old: csrilu0, new: "the csrilu02 of this precision, with a work buffer"}
    - {id: csric0, old: csric0, new: "the csric02 of this precision, with a work buffer"}
    - {id: gtsv, old: gtsv, new: "the gtsv2 of this precision, with a work buffer"}
    - {id: gtsv-nopivot, old: gtsv_nopivot, new: "the gtsv2_nopivot of this precision, with a work buffer"}
    - {id: gtsv-strided-batch, old: gtsvStridedBatch, new: "the gtsv2StridedBatch of this precision, with a work buffer"}
    - {id: hybmv, old: hybmv, new: cusparseSpMV on the CSR matrix}
    - {id: csr2hyb, old: csr2hyb, new: "the CSR matrix as it is, since the HYB format is gone"}
    - {id: axpyi, old: axpyi, new: cusparseAxpby}
    - {id: doti, old: doti, new: cusparseSpVV}
    - {id: gthr, old: gthr, new: cusparseGather}
    - {id: sctr, old: sctr, new: cusparseScatter}

rules:
  - id: cusparse-s${id}
    for_each: routines
    function: cusparseS${old}
    removed: true
    why: cuSPARSE has removed it.
    advice: use ${new}
    examples:
      - before: void f() { cusparseS${old}(); }

  - id: cusparse-d${id}
    for_each: routines
    function: cusparseD${old}
    removed: true
    why: cuSPARSE has removed it.
    advice: use ${new}
    examples:
      - before: void f() { cusparseD${old}(); }

  - id: cusparse-c${id}
    for_each: routines
    function: cusparseC${old}
    removed: true
    why: cuSPARSE has removed it.
    advice: use ${new}
    examples:
      - before: void f() { cusparseC${old}(); }

  - id: cusparse-z${id}
    for_each: routines
    function: cusparseZ${old}
    removed: true
    why: cuSPARSE has removed it.
    advice: use ${new}
    examples:
      - before: void f() { cusparseZ${old}(); }

  - id: cusparse-${id}
    for_each:
      - {id: xcsrgemm-nnz, old: XcsrgemmNnz, new: "cusparseSpMatGetSize, after cusparseSpGEMM_compute"}
      - {id: xcsrgemm2-nnz, old: Xcsrgemm2Nnz, new: "cusparseSpMatGetSize, after cusparseSpGEMM_compute"}
      - {id: xcsrgeam-nnz, old: XcsrgeamNnz, new: "cusparseXcsrgeam2Nnz, with a work buffer"}
      - {id: xcsrsv2-zero-pivot, old: Xcsrsv2_zeroPivot, new: "a test of your own, since cusparseSpSV reports no pivot"}
      - {id: xcsrsm2-zero-pivot, old: Xcsrsm2_zeroPivot, new: "a test of your own, since cusparseSpSM reports no pivot"}
      - {id: csrmv-ex, old: CsrmvEx, new: cusparseSpMV}
      - {id: csrmv-ex-buffer-size, old: CsrmvEx_bufferSize, new: cusparseSpMV_bufferSize}
      - {id: csr2csc-ex, old: Csr2cscEx, new: cusparseCsr2cscEx2}
      - {id: constrained-gemm, old: ConstrainedGeMM, new: cusparseSDDMM}
      - {id: constrained-gemm-buffer-size, old: ConstrainedGeMM_bufferSize, new: cusparseSDDMM_bufferSize}
      - {id: create-csrgemm2-info, old: CreateCsrgemm2Info, new: cusparseSpGEMM_createDescr}
      - {id: destroy-csrgemm2-info, old: DestroyCsrgemm2Info, new: cusparseSpGEMM_destroyDescr}
      - {id: create-csrsv2-info, old: CreateCsrsv2Info, new: cusparseSpSV_createDescr}
      - {id: destroy-csrsv2-info, old: DestroyCsrsv2Info, new: cusparseSpSV_destroyDescr}
      - {id: create-csrsm2-info, old: CreateCsrsm2Info, new: cusparseSpSM_createDescr}
      - {id: destroy-csrsm2-info, old: DestroyCsrsm2Info, new: cusparseSpSM_destroyDescr}
      - {id: create-solve-analysis-info, old: CreateSolveAnalysisInfo, new: cusparseSpSV_createDescr}
      - {id: destroy-solve-analysis-info, old: DestroySolveAnalysisInfo, new: cusparseSpSV_destroyDescr}
      - {id: create-hyb-mat, old: CreateHybMat, new: cusparseCreateCsr}
      - {id: destroy-hyb-mat, old: DestroyHybMat, new: cusparseDestroySpMat}
    function: cusparse${old}
    removed: true
    why: cuSPARSE has removed it.
    advice: use ${new}
    examples:
      - before: void f() { cusparse${old}(); }

  - id: cusparse-${id}
    for_each:
      - {id: csrgemm2-info, old: csrgemm2Info_t, new: cusparseSpGEMMDescr_t}
      - {id: csrsv2-info, old: csrsv2Info_t, new: cusparseSpSVDescr_t}
      - {id: csrsm2-info, old: csrsm2Info_t, new: cusparseSpSMDescr_t}
      - {id: solve-info, old: cusparseSolveAnalysisInfo_t, new: cusparseSpSVDescr_t}
      - {id: hyb-matrix, old: cusparseHybMat_t, new: cusparseSpMatDescr_t}
    type: ${old}
    removed: true
    why: cuSPARSE has removed it.
    advice: use ${new}, with the functions that take that
    examples:
      - before: ${old} info;

  - id: cusparse-${id}
    for_each:
      - {id: mv-alg-default, old: MV_ALG_DEFAULT, new: SPMV_ALG_DEFAULT}
      - {id: coomv-alg, old: COOMV_ALG, new: SPMV_COO_ALG1}
      - {id: csrmv-alg1, old: CSRMV_ALG1, new: SPMV_CSR_ALG1}
      - {id: csrmv-alg2, old: CSRMV_ALG2, new: SPMV_CSR_ALG2}
      - {id: mm-alg-default, old: MM_ALG_DEFAULT, new: SPMM_ALG_DEFAULT}
      - {id: coomm-alg1, old: COOMM_ALG1, new: SPMM_COO_ALG1}
      - {id: coomm-alg2, old: COOMM_ALG2, new: SPMM_COO_ALG2}
      - {id: coomm-alg3, old: COOMM_ALG3, new: SPMM_COO_ALG3}
      - {id: csrmm-alg1, old: CSRMM_ALG1, new: SPMM_CSR_ALG1}
    constant: CUSPARSE_${old}
    removed: true
    rename: CUSPARSE_${new}
    exact: true
    since: "1.13"
    why: CUDA 12 has only the new name of this value.
    examples:
      - before: |
          #include <cusparse.h>
          auto algorithm = CUSPARSE_${old};
        after: |
          #include <cusparse.h>
          auto algorithm = CUSPARSE_${new};

  - id: cusparse-csr2csc-alg2
    constant: CUSPARSE_CSR2CSC_ALG2
    removed: true
    why: CUDA 12 has one algorithm for this conversion.
    advice: use CUSPARSE_CSR2CSC_ALG1, here and where the size of the buffer is asked for
    examples:
      - before: auto algorithm = CUSPARSE_CSR2CSC_ALG2;
