# Extensions in C, on TH's tensors and torch.utils.ffi. docs/rule-format.md has the keys. The errors,
# the state and BLAS are ported by the other rules of this pack.
helpers:
  builder: |
    def create_extension(name, headers, sources, verbose=True, with_cuda=False, package=False,
                         relative_to=".", *, binding, nvcc_args=(), **options):
        """Describes the package `name`. The result's build() compiles it in place."""
        folder = root = Path(os.path.dirname(relative_to)).absolute()
        for part in name.strip(".").split("."):
            folder /= part
            folder.mkdir(exist_ok=True)
            (folder / "__init__.py").touch()
        (folder / "__init__.py").write_text(
            "import torch  # Loads the libraries that the module needs.\n\n"
            f"from ._{folder.name} import *\n")

        # The binding has a section for each header.
        flags = ["-DBIND_" + re.sub(r"\W", "_", Path(header).name).upper()
                 for header in ([headers] if isinstance(headers, str) else headers)]
        flags += options.pop("extra_compile_args", [])
        objects = [str(path) for path in options.pop("extra_objects", [])]
        kernels = [path for path in objects if path.endswith(".cu")]
        files = [*sources, binding, *(kernels if with_cuda else [])]
        extension = (CUDAExtension if with_cuda else CppExtension)(
            f"{name.strip('.')}._{folder.name}",
            sorted({str((root / path).resolve()) for path in files}),
            extra_objects=[path for path in objects if path not in kernels],
            extra_compile_args={"cxx": flags, "nvcc": list(nvcc_args)},
            include_dirs=[str(Path(path).resolve()) for path in options.pop("include_dirs", [])],
            **options)

        def build():
            with TemporaryDirectory() as temporary:
                setup(name=name, ext_modules=[extension], cmdclass={"build_ext": BuildExtension},
                      packages=[], script_args=["build_ext", "--force", "-b", str(root), "-t", temporary])

        extension.build = build
        return extension

rules:
  - id: extension
    extension: torch.utils.ffi.create_extension
    builder: torch.utils.cpp_extension
    helper: builder
    since: "1.13"
    why: >-
      TH's C API and its builder are gone. The sources become C++ on at::Tensor and get a binding,
      and the build command and the imports stay as they were.
    advice: >-
      change this code and run fix again, or build the extension as it is with
      `tensorlift exec -- python build.py`
    examples:
      - file: build.py
        before: |
          import torch.utils.ffi
          ffi = torch.utils.ffi.create_extension("_ext.empty", [], [])
        after: "import os\nimport re\nfrom pathlib import Path\nfrom tempfile import TemporaryDirectory\nimport torch\nfrom setuptools import setup\nfrom torch.utils.cpp_extension import BuildExtension, CppExtension, CUDAExtension\n\n\n\n\n\nffi = create_extension(\"_ext.empty\", [], [], binding=\"empty_binding.cpp\")"

    templates:
      imports:
        - import os
        - import re
        - from pathlib import Path
        - from tempfile import TemporaryDirectory
        - import torch
        - from setuptools import setup
        - from torch.utils.cpp_extension import BuildExtension, CppExtension, CUDAExtension
      function: create_extension
      loader: |
        import torch  # Loads the libraries that the module needs.

        from ._$module import *
      setup_keyword: cffi_modules
      setup_argument: "**extensions_of($scripts)"
      setup_helper: |
        def extensions_of(scripts):
            """The arguments of setup() that build what each "script.py:variable" describes."""
            from runpy import run_path
            from torch.utils.cpp_extension import BuildExtension

            pairs = [entry.rsplit(":", 1) for entry in ([scripts] if isinstance(scripts, str) else scripts)]
            return {"ext_modules": [run_path(script)[variable] for script, variable in pairs],
                    "cmdclass": {"build_ext": BuildExtension}}
      bound_type: $label
      bound_function: "def(module, \"$name\", $function,\n    {$types});"
      binding: |
        // The Python module in $name. The build defines BIND_X_H if it lists the header x.h.
        #include <ATen/core/LegacyTypeDispatch.h>
        #include <torch/csrc/utils/pybind.h>

        $includes

        namespace {

        struct TensorType {
          at::DeviceType device;
          at::ScalarType dtype;
        };

        $types

        template <typename T>
        void check_type(const char *, const T &, const TensorType *&) {}

        inline void check_type(const char *name, const at::Tensor &tensor, const TensorType *&next) {
          const TensorType type = *next++;
          if (tensor.device().type() != type.device || tensor.scalar_type() != type.dtype)
            throw pybind11::type_error(c10::str(name, "() expected a ", type.dtype, " tensor on ",
                                                type.device, ", but got ", tensor.toString()));
        }

        // Exposes a function whose tensor parameters have these types. Autograd does not record it.
        template <typename Result, typename... Args>
        void def(pybind11::module_ &module, const char *name, Result (*function)(Args...),
                 std::vector<TensorType> types) {
          module.def(name, [=](Args... args) {
            [[maybe_unused]] const TensorType *next = types.data();
            (check_type(name, args, next), ...);
            const pybind11::gil_scoped_release without_gil;
            const at::AutoDispatchBelowADInplaceOrView without_autograd;
            return function(args...);
          });
          module.attr("__all__").attr("append")(name);
        }

        } // namespace

        PYBIND11_MODULE(TORCH_EXTENSION_NAME, module) {
          module.attr("__all__") = pybind11::list();
        $functions
        }
      type_definition: constexpr TensorType $label{$device, $dtype};

    api:
      include: [../../compat/th/include, ../../compat/th/include/TH, ../../compat/th/include/THC]
      prelude: THC/THC.h
      headers:
        "*Generate*Type*": []
        "*THC*": [ATen/ATen.h, ATen/cuda/CUDAContext.h]
        "*": ATen/ATen.h
      names: ^_?THC?([A-Z][a-z]|_)
      context: THCState
      class:
        name: at::Tensor
        header: ATen/ATen.h
        "null": at::Tensor()
        test: $t.defined()
        same: $t.is_same($u)
      printf: {new: "format_message($message...)", helper: format}

      helpers:
        format: |
          template <typename... Values>
          static std::string format_message(const char *format, Values... values) {
            char message[2048];
            std::snprintf(message, sizeof message, format, values...);
            return message;
          }
        dim: |
          // An empty tensor counts as having no dimension, and a scalar as having one.
          static int dim_or_zero(const at::Tensor &tensor) {
            return tensor.numel() == 0 ? 0 : tensor.dim() == 0 ? 1 : tensor.dim();
          }
        gpu: |
          // A tensor with no memory yet may be on any GPU.
          static bool on_current_gpu(std::initializer_list<at::Tensor> tensors) {
            for (const at::Tensor &tensor : tensors)
              if (tensor.defined() && tensor.storage().nbytes() != 0 &&
                  tensor.get_device() != at::cuda::current_device())
                return false;
            return true;
          }
        storage: |
          // All of the tensor's storage, which may be more than its own elements.
          static at::Tensor whole_storage(const at::Tensor &tensor) {
            return at::empty({0}, tensor.options()).set_(tensor.storage());
          }
        result: |
          // The value is computed first, so its operands may read the result's old size.
          static void resize_and_copy(const at::Tensor &result, const at::Tensor &value) {
            result.resize_as_(value).copy_(value);
          }
        copy: |
          // The shapes may differ, and the elements may overlap.
          static void copy_elements(const at::Tensor &to, const at::Tensor &from) {
            to.copy_((from.is_alias_of(to) ? from.clone() : from).reshape_as(to));
          }
        element: |
          // One element of a tensor on the CPU.
          template <typename T>
          static T &element_at(const at::Tensor &tensor, at::IntArrayRef index) {
            TORCH_CHECK(index.size() == tensor.sizes().size(), "expected ", index.size(), " dimensions");
            T *element = tensor.data_ptr<T>();
            for (size_t d = 0; d < index.size(); ++d) {
              TORCH_CHECK(0 <= index[d] && index[d] < tensor.size(d), "index out of range");
              element += index[d] * tensor.stride(d);
            }
            return *element;
          }

      types:
        - {prefix: THByte, element: uint8_t, device: "at::kCPU", dtype: "at::kByte", label: cpuByte}
        - {prefix: THChar, element: int8_t, device: "at::kCPU", dtype: "at::kChar", label: cpuChar}
        - {prefix: THShort, element: short, device: "at::kCPU", dtype: "at::kShort", label: cpuShort}
        - {prefix: THInt, element: int, device: "at::kCPU", dtype: "at::kInt", label: cpuInt}
        - {prefix: THLong, element: int64_t, device: "at::kCPU", dtype: "at::kLong", label: cpuLong}
        - {prefix: THFloat, element: float, device: "at::kCPU", dtype: "at::kFloat", label: cpuFloat}
        - {prefix: THDouble, element: double, device: "at::kCPU", dtype: "at::kDouble", label: cpuDouble}
        - {prefix: THCudaByte, element: uint8_t, device: "at::kCUDA", dtype: "at::kByte", label: cudaByte}
        - {prefix: THCudaChar, element: int8_t, device: "at::kCUDA", dtype: "at::kChar", label: cudaChar}
        - {prefix: THCudaShort, element: short, device: "at::kCUDA", dtype: "at::kShort", label: cudaShort}
        - {prefix: THCudaInt, element: int, device: "at::kCUDA", dtype: "at::kInt", label: cudaInt}
        - {prefix: THCudaLong, element: int64_t, device: "at::kCUDA", dtype: "at::kLong", label: cudaLong}
        - {prefix: THCuda, element: float, device: "at::kCUDA", dtype: "at::kFloat", label: cudaFloat}
        - {prefix: THCudaDouble, element: double, device: "at::kCUDA", dtype: "at::kDouble", label: cudaDouble}

      kinds:
        - name: $prefixStorage
          members:
            - {old: "fill($s, $value)", new: "$s.fill_($value)"}
            - {old: "data($s)", new: "$s.data_ptr<$element>()"}
            - {old: "$s->data", new: "$s.data_ptr<$element>()"}
            - {old: "size($s)", new: "$s.numel()"}
            - {old: "$s->size", new: "$s.numel()"}

        - name: $prefixTensor
          variables: true
          members:
            # Geometry.
            - {old: "size|stride($t, $d)", new: "$t.$name($d)", any_type: true}
            - {old: "$t->size[$d]", new: "$t.size($d)"}
            - {old: "$t->stride[$d]", new: "$t.stride($d)"}
            - {old: "nDimension($t)", new: "dim_or_zero($t)", compared: "$t.dim()", helper: dim, any_type: true}
            - {old: "$t->nDimension", new: "dim_or_zero($t)", compared: "$t.dim()", helper: dim}
            - {old: "nElement|numel($t)", new: "$t.numel()", any_type: true}
            - {old: "storageOffset($t)", new: "$t.storage_offset()", any_type: true}
            - {old: "$t->storageOffset", new: "$t.storage_offset()"}
            - {old: "isContiguous($t)", new: "$t.is_contiguous()", any_type: true}
            - {old: "isSameSizeAs($t, $u)", new: "$t.is_same_size($u)", any_type: true}
            - {old: "checkGPU($n, $tensors...)", new: "on_current_gpu({$tensors...})", count: n, helper: gpu}
            - {old: "resize1d|resize2d|resize3d|resize4d|resize5d($t, $sizes...)", new: "$t.resize_({$sizes...})"}
            - {old: "resizeAs($t, $u)", new: "$t.resize_as_($u)"}

            # Elements.
            - {old: "data($t)", new: "$t.data_ptr<$element>()"}
            - {old: "storage($t)", new: "whole_storage($t)", helper: storage}
            - {old: "$t->storage", new: "whole_storage($t)", helper: storage}
            - {old: "get1d|get2d|get3d|get4d($t, $index...)", new: "element_at<$element>($t, {$index...})", helper: element, only: {device: "at::kCPU"}}
            - {old: "set1d($t, $i, $value)", new: "element_at<$element>($t, {$i}) = $value", helper: element, only: {device: "at::kCPU"}}
            - {old: "set2d($t, $i, $j, $value)", new: "element_at<$element>($t, {$i, $j}) = $value", helper: element, only: {device: "at::kCPU"}}
            - {old: "set3d($t, $i, $j, $k, $value)", new: "element_at<$element>($t, {$i, $j, $k}) = $value", helper: element, only: {device: "at::kCPU"}}
            - {old: "set4d($t, $i, $j, $k, $l, $value)", new: "element_at<$element>($t, {$i, $j, $k, $l}) = $value", helper: element, only: {device: "at::kCPU"}}
            - {old: "zero($t)", new: "$t.zero_()"}
            - {old: "fill($t, $value)", new: "$t.fill_($value)"}
            # TH paired elements in row-major order, whatever the shapes.
            - old: copy|copyByte|copyChar|copyShort|copyInt|copyLong|copyFloat|copyDouble|copyCPU|copyCuda|copyCudaByte|copyCudaChar|copyCudaShort|copyCudaInt|copyCudaLong|copyCudaFloat|copyCudaDouble($t, $u)
              new: copy_elements($t, $u)
              helper: copy

            # New tensors and references.
            - {old: "new()", new: "at::empty({0}, at::device($device).dtype($dtype))", effect: creates-blank}
            - {old: "newWithSize1d|newWithSize2d|newWithSize3d|newWithSize4d($sizes...)", new: "at::empty({$sizes...}, at::device($device).dtype($dtype))", effect: creates}
            - {old: "newContiguous($t)", new: "$t.contiguous()", effect: creates}
            - {old: "newClone($t)", new: "$t.clone(at::MemoryFormat::Contiguous)", effect: creates}
            - {old: "newWithTensor($t)", new: "$t.alias()", effect: creates}
            - {old: "newSelect($t, $d, $i)", new: "$t.select($d, $i)", effect: creates}
            - {old: "newNarrow($t, $d, $first, $n)", new: "$t.narrow($d, $first, $n)", effect: creates}
            - {old: "newTranspose($t, $d, $e)", new: "$t.transpose($d, $e)", effect: creates}
            - {old: "newUnfold($t, $d, $n, $step)", new: "$t.unfold($d, $n, $step)", effect: creates}
            - {old: "retain($t)", effect: retains, any_type: true}
            - {old: "free($t)", effect: releases, any_type: true}

            # Views.
            - {old: "set($t, $u)", view: "$u.alias()"}
            - {old: "select($t, $u, $d, $i)", view: "$u.select($d, $i)"}
            - {old: "narrow($t, $u, $d, $first, $n)", view: "$u.narrow($d, $first, $n)"}
            - {old: "transpose($t, $u, $d, $e)", view: "$u.transpose($d, $e)"}
            - {old: "unfold($t, $u, $d, $n, $step)", view: "$u.unfold($d, $n, $step)"}
            - {old: "unsqueeze1d($t, $u, $d)", view: "$u.unsqueeze($d)"}

            # Arithmetic. The result may be one of the operands.
            - {old: "add|sub|mul|pow|fmod($r, $t, $value)", new: "resize_and_copy($r, $t.$name($value))", helper: result}
            - {old: "div($r, $t, $value)", new: "resize_and_copy($r, $t.div($value))", helper: result, only: {element: [float, double]}}
            - {old: "clamp($r, $t, $low, $high)", new: "resize_and_copy($r, $t.clamp($low, $high))", helper: result}
            - {old: "neg|abs|sign|exp|log|log1p|sqrt|rsqrt|sigmoid|sin|cos|tanh|floor|ceil|trunc($r, $t)", new: "$r.resize_as_($t).copy_($t.$name())"}
            - {old: "cadd($r, $t, $factor, $u)", new: "resize_and_copy($r, $t.add($u.reshape_as($t), $factor))", helper: result}
            - {old: "csub($r, $t, $factor, $u)", new: "resize_and_copy($r, $t.sub($u.reshape_as($t), $factor))", helper: result}
            - {old: "cmul($r, $t, $u)", new: "$r.resize_as_($t).copy_($t.mul($u.reshape_as($t)))"}
            - {old: "cdiv($r, $t, $u)", new: "$r.resize_as_($t).copy_($t.div($u.reshape_as($t)))", only: {element: [float, double]}}
            - {old: "addcmul($r, $t, $factor, $a, $b)", new: "resize_and_copy($r, $t.addcmul($a.reshape_as($t), $b.reshape_as($t), $factor))", helper: result}
            - {old: "addmm|addmv|addr|addbmm|baddbmm($r, $beta, $t, $alpha, $a, $b)", new: "resize_and_copy($r, $t.$name($a, $b, $beta, $alpha))", helper: result}
            - {old: "minall($t)", new: "$t.min().item<$element>()"}
            - {old: "maxall($t)", new: "$t.max().item<$element>()"}
            - {old: "sumall($t)", new: "$t.to(at::kDouble).sum().item<double>()", only: {prefix: [THFloat, THDouble, THCudaDouble]}}
            - {old: "sumall($t)", new: "$t.sum().item<float>()", only: {prefix: THCuda}}
            - {old: "sumall($t)", new: "$t.sum().item<int64_t>()", only: {element: [uint8_t, int8_t, short, int, int64_t]}}
          view: $t.set_($view)
