# What cuDNN, cuFFT and cuSOLVER have dropped.
tables:
  convolutions:
    - {id: forward, pass: Forward, short: Fwd, constant: FWD}
    - {id: backward-data, pass: BackwardData, short: BwdData, constant: BWD_DATA}
    - {id: backward-filter, pass: BackwardFilter, short: BwdFilter, constant: BWD_FILTER}

rules:
  - id: cudnn-${id}-algorithm
    for_each: convolutions
    function: cudnnGetConvolution${pass}Algorithm
    removed: true
    why: cuDNN 8 has removed it.
    advice: >-
      use cudnnGetConvolution${pass}Algorithm_v7, and take the first result that succeeded and whose
      memory is within your limit
    examples:
      - before: void f() { cudnnGetConvolution${pass}Algorithm(); }

  - id: cudnn-${id}-preference
    for_each: convolutions
    type: cudnnConvolution${short}Preference_t
    removed: true
    why: cuDNN 8 has removed it.
    advice: choose among the results of cudnnGetConvolution${pass}Algorithm_v7
    examples:
      - before: cudnnConvolution${short}Preference_t preference;

  - id: cudnn-${id}-fastest
    for_each: convolutions
    constant: CUDNN_CONVOLUTION_${constant}_PREFER_FASTEST
    removed: true
    why: cuDNN 8 has removed it.
    advice: take the first result of cudnnGetConvolution${pass}Algorithm_v7 that succeeded
    examples:
      - before: int preference = CUDNN_CONVOLUTION_${constant}_PREFER_FASTEST;

  - id: cudnn-${id}-workspace-limit
    for_each: convolutions
    constant: CUDNN_CONVOLUTION_${constant}_SPECIFY_WORKSPACE_LIMIT
    removed: true
    why: cuDNN 8 has removed it.
    advice: take the first result of cudnnGetConvolution${pass}Algorithm_v7 whose memory is within the limit
    examples:
      - before: int preference = CUDNN_CONVOLUTION_${constant}_SPECIFY_WORKSPACE_LIMIT;

  - id: cudnn-${id}-no-workspace
    for_each: convolutions
    constant: CUDNN_CONVOLUTION_${constant}_NO_WORKSPACE
    removed: true
    why: cuDNN 8 has removed it.
    advice: take the first result of cudnnGetConvolution${pass}Algorithm_v7 whose memory is 0
    examples:
      - before: int preference = CUDNN_CONVOLUTION_${constant}_NO_WORKSPACE;

  - id: cudnn-${id}
    for_each:
      - {id: set-rnn-descriptor, old: SetRNNDescriptor, new: SetRNNDescriptor_v8}
      - {id: set-rnn-descriptor-v6, old: SetRNNDescriptor_v6, new: SetRNNDescriptor_v8}
      - {id: set-rnn-matrix-math-type, old: SetRNNMatrixMathType, new: SetRNNDescriptor_v8}
      - {id: set-rnn-padding-mode, old: SetRNNPaddingMode, new: SetRNNDescriptor_v8}
      - {id: get-rnn-workspace-size, old: GetRNNWorkspaceSize, new: GetRNNTempSpaceSizes}
      - {id: get-rnn-training-reserve-size, old: GetRNNTrainingReserveSize, new: GetRNNTempSpaceSizes}
      - {id: get-rnn-params-size, old: GetRNNParamsSize, new: GetRNNWeightSpaceSize}
      - {id: get-rnn-lin-layer-matrix-params, old: GetRNNLinLayerMatrixParams, new: GetRNNWeightParams}
      - {id: get-rnn-lin-layer-bias-params, old: GetRNNLinLayerBiasParams, new: GetRNNWeightParams}
      - {id: rnn-forward-inference, old: RNNForwardInference, new: RNNForward}
      - {id: rnn-forward-inference-ex, old: RNNForwardInferenceEx, new: RNNForward}
      - {id: rnn-forward-training, old: RNNForwardTraining, new: RNNForward}
      - {id: rnn-forward-training-ex, old: RNNForwardTrainingEx, new: RNNForward}
      - {id: rnn-backward-data, old: RNNBackwardData, new: RNNBackwardData_v8}
      - {id: rnn-backward-data-ex, old: RNNBackwardDataEx, new: RNNBackwardData_v8}
      - {id: rnn-backward-weights, old: RNNBackwardWeights, new: RNNBackwardWeights_v8}
      - {id: rnn-backward-weights-ex, old: RNNBackwardWeightsEx, new: RNNBackwardWeights_v8}
    function: cudnn${old}
    removed: true
    why: cuDNN 9 has only the interface for recurrent networks that came with version 8.
    advice: use cudnn${new}, which takes other arguments
    examples:
      - before: void f() { cudnn${old}(); }

  - id: cufft-${id}
    for_each:
      - {id: incomplete-parameter-list, old: INCOMPLETE_PARAMETER_LIST}
      - {id: parse-error, old: PARSE_ERROR}
      - {id: license-error, old: LICENSE_ERROR}
    constant: CUFFT_${old}
    removed: true
    why: CUDA 13 has removed the error code.
    advice: delete the case or the test, since cuFFT never returns it
    examples:
      - before: |
          #include <cufft.h>
          bool f(cufftResult result) { return result == CUFFT_${old}; }

  - id: cusolver-${new}
    for_each:
      - {old: Potrf, new: potrf}
      - {old: Potrs, new: potrs}
      - {old: Getrf, new: getrf}
      - {old: Getrs, new: getrs}
      - {old: Geqrf, new: geqrf}
      - {old: Gesvd, new: gesvd}
      - {old: Syevd, new: syevd}
    prefix: cusolverDn${old}
    why: CUDA 13 has removed the first of cuSOLVER's 64-bit interfaces.
    advice: use cusolverDnX${new} and its kin, which take a work buffer on the host too
    examples:
      - before: void f() { cusolverDn${old}(); }
