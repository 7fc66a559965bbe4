# The rest of what PyTorch has dropped: the edges of its API, which fewer extensions reached.
rules:
  - id: ${id}-header
    for_each:
      - {id: core-device, old: ATen/core/Device.h, new: c10/core/Device.h, since: "1.0"}
      - {id: core-allocator, old: ATen/core/Allocator.h, new: c10/core/Allocator.h, since: "1.0"}
      - {id: core-macros, old: ATen/core/Macros.h, new: c10/macros/Macros.h, since: "1.0"}
      - {id: multi-stream-guard, old: ATen/cuda/CUDAMultiStreamGuard.h, new: c10/cuda/CUDAGuard.h, since: "1.9"}
      - {id: cudnn-exceptions, old: ATen/cudnn/Exceptions.h, new: ATen/cuda/Exceptions.h, since: "1.0"}
    header: ${old}
    rename: ${new}
    since: ${since}
    why: The header has moved.
    examples:
      - before: "#include <${old}>"
        after: "#include <${new}>"

  - id: ${id}-header
    for_each:
      - {id: torch-tensor, old: torch/tensor.h, new: torch/types.h, since: "1.0"}
      - {id: torch-op, old: torch/op.h, new: torch/script.h, since: "1.0"}
      - {id: custom-operator, old: torch/csrc/jit/custom_operator.h, new: torch/script.h, since: "1.0"}
      - {id: jit-ir, old: torch/csrc/jit/ir.h, new: torch/csrc/jit/ir/ir.h, since: "1.5"}
      - {id: jit-operator, old: torch/csrc/jit/operator.h, new: torch/csrc/jit/runtime/operator.h, since: "1.5"}
      - {id: jit-module, old: torch/csrc/jit/script/module.h, new: torch/script.h, since: "1.5"}
      - {id: jit-import, old: torch/csrc/jit/import.h, new: torch/script.h, since: "1.5"}
      - {id: jit-tracer, old: torch/csrc/jit/tracer.h, new: torch/csrc/jit/frontend/tracer.h, since: "1.5"}
      - {id: jit-pybind, old: torch/csrc/jit/pybind_utils.h, new: torch/csrc/jit/python/pybind_utils.h, since: "1.5"}
      - {id: process-group, old: c10d/ProcessGroup.hpp, new: torch/csrc/distributed/c10d/ProcessGroup.hpp, since: "1.13"}
      - {id: auto-gil, old: torch/csrc/utils/auto_gil.h, new: pybind11/pybind11.h, since: "2.1"}
      - {id: auto-gpu, old: torch/csrc/utils/auto_gpu.h, new: c10/cuda/CUDAGuard.h, since: "1.0"}
      - {id: cuda-half, old: ATen/cuda/CUDAHalf.cuh, new: c10/util/Half.h, since: "1.0"}
      - {id: cuda-type-conversion, old: ATen/cuda/CUDATypeConversion.cuh, new: c10/util/Half.h, since: "1.0"}
    header: ${old}
    since: ${since}
    why: The header is gone, and what it declared has changed.
    advice: include <${new}>
    examples:
      - before: "#include <${old}>"

  - id: guts-${id}
    for_each:
      - {id: disjunction, name: disjunction, header: type_traits, arguments: ""}
      - {id: negation, name: negation, header: type_traits, arguments: std::true_type}
      - {id: bool-constant, name: bool_constant, header: type_traits, arguments: "true"}
      - {id: enable-if-t, name: enable_if_t, header: type_traits, arguments: "true"}
      - {id: decay-t, name: decay_t, header: type_traits, arguments: int}
    type: c10::guts::${name}
    removed: true
    rename: std::${name}
    includes: ${header}
    since: "2.1"
    why: PyTorch has removed its copy.
    examples:
      - before: using T = c10::guts::${name}<${arguments}>;
        after: |
          #include <${header}>
          using T = std::${name}<${arguments}>;

  - id: ${id}
    for_each:
      - {id: auto-gil, old: AutoGIL, new: gil_scoped_acquire}
      - {id: auto-no-gil, old: AutoNoGIL, new: gil_scoped_release}
    type: ${old}
    removed: true
    why: PyTorch has removed it.
    advice: use pybind11::${new}
    examples:
      - before: void f() { ${old} guard; }

  - id: ${id}
    for_each:
      - id: cudnn-convolution-backward
        old: cudnn_convolution_backward
        advice: use at::convolution_backward, which also gives the gradient of the bias
      - id: cudnn-convolution-backward-input
        old: cudnn_convolution_backward_input
        advice: use at::convolution_backward, with a mask that asks for the input alone
      - id: cudnn-convolution-backward-bias
        old: cudnn_convolution_backward_bias
        advice: sum the gradient over all dimensions but the second
      - id: cudnn-transpose-backward
        old: cudnn_convolution_transpose_backward
        advice: use at::convolution_backward with transposed set
      - id: cudnn-transpose-backward-input
        old: cudnn_convolution_transpose_backward_input
        advice: use at::convolution_backward with transposed set, and a mask that asks for the input alone
      - id: cudnn-transpose-backward-weight
        old: cudnn_convolution_transpose_backward_weight
        advice: use at::convolution_backward with transposed set, and a mask that asks for the weight alone
      - {id: thnn-conv2d-backward, old: thnn_conv2d_backward, advice: use at::convolution_backward}
      - {id: dilated-backward, old: slow_conv_dilated2d_backward, advice: use at::convolution_backward}
      - {id: thnn-im2col, old: thnn_im2col, advice: use at::im2col}
      - {id: thnn-col2im, old: thnn_col2im, advice: use at::col2im}
      - {id: im2col-backward, old: im2col_backward, advice: "use at::col2im, with the size of the input as its output size"}
      - {id: col2im-backward, old: col2im_backward, advice: use at::im2col}
      - {id: s-where, old: _s_where, advice: use at::where}
      - {id: prod-intlist, old: prod_intlist, advice: use c10::multiply_integers from <c10/util/accumulate.h>}
      - {id: sum-intlist, old: sum_intlist, advice: use c10::sum_integers from <c10/util/accumulate.h>}
      - {id: cuda-apply-1, old: cuda::CUDA_tensor_apply1, advice: use at::native::gpu_kernel with a TensorIterator}
      - {id: cuda-apply-3, old: cuda::CUDA_tensor_apply3, advice: use at::native::gpu_kernel with a TensorIterator}
      - {id: cuda-apply-4, old: cuda::CUDA_tensor_apply4, advice: use at::native::gpu_kernel with a TensorIterator}
      - {id: create-stream, old: cuda::createCUDAStream, advice: use at::cuda::getStreamFromPool}
      - id: cudnn-stream
        old: native::setCuDNNStreamToCurrent
        advice: delete the call, since getCudnnHandle() sets the stream
    function: at::${old}
    removed: true
    why: PyTorch has removed it.
    advice: ${advice}
    examples:
      - before: void f(at::Tensor x) { at::${old}(x); }

  - id: tensor-from-blob
    method: at::DeprecatedTypeProperties::tensorFromBlob
    removed: true
    why: PyTorch has removed it.
    advice: use at::from_blob(data, sizes, options), with the device and the dtype in the options
    examples:
      - before: void f(float *p) { at::CPU(at::kFloat).tensorFromBlob(p, {2}); }

  - id: context-${id}
    for_each:
      - {id: current-device-properties, method: getCurrentDeviceProperties}
      - {id: device-properties, method: getDeviceProperties}
    method: at::Context::${method}
    removed: true
    why: PyTorch has removed it.
    advice: use at::cuda::${method} from <ATen/cuda/CUDAContext.h>
    examples:
      - before: void f() { at::globalContext().${method}(); }

  # Not a rule for the header, since Caffe2 itself may be the library that the code is built with.
  - id: caffe2-operator
    error: "'caffe2/core/(operator|context|context_gpu)\\.h' file not found"
    spelling: caffe2::Operator
    why: Caffe2 has been removed from PyTorch, and with it the classes that its operators derive from.
    advice: >-
      write a function on at::Tensor and register it with TORCH_LIBRARY; to stay on Caffe2, pass the
      folder of its headers after --
    examples:
      - before: "#include <caffe2/core/operator.h>"

  - id: tensor-as-dtype
    error: no viable conversion from '(const )?(at|torch)::Tensor'.* to '(at|c10)::ScalarType'
    spelling: a tensor in place of its dtype
    why: From PyTorch 1.11 on, _softmax_backward_data and its kin take the dtype of the input.
    advice: pass its scalar_type()
    examples:
      - before: void f(at::Tensor x) { at::_softmax_backward_data(x, x, 0, x); }

  - id: module-pointer
    error: >-
      from '(torch::)?(jit::)?(script::)?Module'[^']*( \(aka '[^']*'\))? to 'std::shared_ptr<|member reference type '(torch::)?(jit::)?(script::)?Module'.* is not a pointer
    spelling: a pointer to a loaded module
    why: From PyTorch 1.2 on, torch::jit::load gives the module itself.
    advice: hold it in a torch::jit::Module, and write . for ->
    examples:
      - before: |
          #include <torch/script.h>
          std::shared_ptr<torch::jit::script::Module> model = torch::jit::load("model.pt");

  - id: register-operators-op
    error: no member named 'op' in '(torch::)?jit::RegisterOperators'
    spelling: torch::jit::RegisterOperators::op
    why: The class in torch::jit no longer takes a name and a function.
    advice: use torch::RegisterOperators, which has the same method
    examples:
      - before: |
          #include <torch/script.h>
          static auto ops = torch::jit::RegisterOperators().op("my::relu", &at::relu);
