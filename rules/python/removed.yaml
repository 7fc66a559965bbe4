rules:
  - id: ${id}
    for_each:
      - {id: accumulate, old: torch._utils._accumulate, module: itertools, new: accumulate}
      - {id: hub-download, old: torch.hub._download_url_to_file, module: torch.hub,
        new: download_url_to_file}
      - {id: zoo-download, old: torch.utils.model_zoo._download_url_to_file, module: torch.hub,
        new: download_url_to_file}
      - {id: zoo-hash, old: torch.utils.model_zoo.HASH_REGEX, module: torch.hub, new: HASH_REGEX}
      - {id: zoo-urlparse, old: torch.utils.model_zoo.urlparse, module: urllib.parse, new: urlparse}
      - {id: flatten-tensors, old: torch._utils._flatten_tensors, module: torch._utils,
        new: _flatten_dense_tensors}
      - {id: unflatten-tensors, old: torch._utils._unflatten_tensors, module: torch._utils,
        new: _unflatten_dense_tensors}
      - {id: tensor-module, old: torch.tensor.Tensor, module: torch, new: Tensor}
    python: ${old}
    rename: ${module}.${new}
    why: The name has moved.
    examples:
      - file: example.py
        before: |-
          import torch
          import ${module}
          name = ${old}
        after: |-
          import torch
          import ${module}
          name = ${module}.${new}

  - id: range
    python: torch._utils._range
    replace: range
    why: It was Python 2's xrange, or Python 3's range.
    examples:
      - file: example.py
        before: from torch._utils import _range
        after: _range = range

  - id: ${id}
    for_each:
      - {id: legacy, old: torch.legacy, advice: use the modules of torch.nn and torch.optim}
      - {id: thnn, old: torch._thnn, advice: use the functions of torch.nn.functional}
      - {id: nn-functions, old: torch.nn._functions, advice: use the functions of torch.nn.functional}
      - {id: thnn-backend, old: torch.nn.backends.thnn.backend,
        advice: use the functions of torch.nn.functional}
      - {id: load-lua, old: torch.utils.serialization.load_lua,
        advice: "convert the file once with PyTorch 0.4, and read it with torch.load"}
      - {id: read-lua-file, old: torch.utils.serialization.read_lua_file,
        advice: "convert the file once with PyTorch 0.4, and read it with torch.load"}
      - {id: trainer, old: torch.utils.trainer, advice: write the training loop out}
      - {id: overrides, old: torch._overrides, advice: use torch.overrides}
      - {id: old-distributed, old: torch.distributed.deprecated, advice: use torch.distributed}
      - {id: stochastic-function, old: torch.autograd.StochasticFunction,
        advice: use torch.distributions}
      - {id: traceable, old: torch.autograd.function.traceable, advice: remove the decorator}
      - {id: weak-module, old: torch._jit_internal.weak_module, advice: remove the decorator}
      - {id: weak-script, old: torch._jit_internal.weak_script, advice: remove the decorator}
      - {id: weak-script-method, old: torch._jit_internal.weak_script_method,
        advice: remove the decorator}
      - {id: zero-gradients, old: torch.autograd.gradcheck.zero_gradients,
        advice: set the grad of each tensor to None}
      - {id: iter-tensors, old: torch.autograd.gradcheck.iter_tensors,
        advice: loop over the tensors that require a gradient}
      - {id: thc-state, old: torch.cuda._state_cdata,
        advice: "remove the argument, since there is no THCState any more"}
      - {id: pybind-compiler, old: torch._C._PYBIND11_COMPILER_TYPE, advice: remove the flag that it was for}
      - {id: pybind-stdlib, old: torch._C._PYBIND11_STDLIB, advice: remove the flag that it was for}
      - {id: pybind-abi, old: torch._C._PYBIND11_BUILD_ABI, advice: remove the flag that it was for}
      - {id: onnx-registry, old: torch.onnx.symbolic_registry,
        advice: use torch.onnx.register_custom_op_symbolic}
      - {id: onnx-symbolic, old: torch.onnx.symbolic, advice: use torch.onnx.symbolic_helper}
      - {id: all-dtypes, old: torch.testing.get_all_dtypes,
        advice: "list the types that the code supports, since the result grew from release to release"}
      - {id: loader-iterator, old: torch.utils.data.dataloader.DataLoaderIter, advice: use iter(loader)}
      - {id: private-loader-iterator, old: torch.utils.data.dataloader._DataLoaderIter,
        advice: use iter(loader)}
      - {id: numpy-type-map, old: torch.utils.data.dataloader.numpy_type_map,
        advice: use torch.as_tensor}
      - {id: shared-memory, old: torch.utils.data.dataloader._use_shared_memory,
        advice: test whether torch.utils.data.get_worker_info() is not None}
    python: ${old}
    why: It is gone.
    advice: ${advice}
    examples:
      - file: example.py
        before: |-
          import torch
          name = ${old}

  - id: collections-${id}
    for_each:
      - {id: callable, name: Callable}
      - {id: hashable, name: Hashable}
      - {id: iterable, name: Iterable}
      - {id: iterator, name: Iterator}
      - {id: mapping, name: Mapping}
      - {id: mutable-mapping, name: MutableMapping}
      - {id: mutable-sequence, name: MutableSequence}
      - {id: sequence, name: Sequence}
      - {id: sized, name: Sized}
    python: collections.${name}
    rename: collections.abc.${name}
    why: Python 3.10 has removed the alias, and a wrapper that imports it does not load.
    examples:
      - file: example.py
        before: from collections import ${name}
        after: from collections.abc import ${name}

  - id: async
    python: [torch.Tensor.cuda, torch.Tensor.copy_, torch.Tensor.type]
    reserved_keyword: {name: async, rename: non_blocking}
    why: Python 3.7 has reserved the word, and a file that uses it as a name does not load.
    examples:
      - file: example.py
        before: y = x.cuda(async=True)
        after: y = x.cuda(non_blocking=True)

  # Their successors take other arguments, or give other results.
  - id: ${name}
    for_each:
      - {name: gesv, since: "1.2", advice: "use torch.linalg.solve(A, B), which gives only the solution"}
      - {name: solve, since: "2.0", advice: "use torch.linalg.solve(A, B), which gives only the solution"}
      - {name: gels, since: "1.3", advice: "use torch.linalg.lstsq(A, B).solution"}
      - {name: lstsq, since: "2.0", advice: "use torch.linalg.lstsq(A, B).solution"}
      - {name: potrf, since: "1.2", advice: "use torch.linalg.cholesky(A, upper=True)"}
      - {name: potri, since: "1.2", advice: "use torch.cholesky_inverse(U, upper=True)"}
      - {name: potrs, since: "1.2", advice: "use torch.cholesky_solve(B, U, upper=True)"}
      - {name: trtrs, since: "1.2", advice: "use torch.linalg.solve_triangular(A, B, upper=True)"}
      - {name: btrifact, since: "1.2", advice: use torch.linalg.lu_factor}
      - {name: btrisolve, since: "1.2", advice: "use torch.linalg.lu_solve(LU, pivots, B)"}
      - {name: btriunpack, since: "1.2", advice: use torch.lu_unpack}
      - {name: eig, since: "2.0", advice: "use torch.linalg.eig, whose results are complex"}
      - {name: symeig, since: "2.0", advice: 'use torch.linalg.eigh(A, UPLO="U")'}
      - {name: cholesky, since: "2.14", advice: use torch.linalg.cholesky}
      - {name: qr, since: "2.14", advice: use torch.linalg.qr}
      - {name: rfft, since: "1.8", advice: "use torch.fft.rfftn, and torch.view_as_real on its result"}
      - {name: irfft, since: "1.8", advice: "use torch.fft.irfftn, and torch.view_as_complex on its input"}
      - {name: ifft, since: "1.8", advice: "use torch.fft.ifftn, which takes and gives complex tensors"}
    python: torch.${name}
    in_wrappers: true
    since: ${since}
    why: It is gone, or only raises an error.
    advice: ${advice}
    examples:
      - file: example.py
        before: |-
          from torch.autograd import Function
          from torch import ${name}
