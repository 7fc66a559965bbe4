"""A leaky ReLU, written against the PyTorch of 2019. It builds again after `tensorlift fix .`."""

from setuptools import setup
from torch.utils.cpp_extension import CUDA_HOME, BuildExtension, CppExtension, CUDAExtension

if CUDA_HOME:
    extension = CUDAExtension(
        "leaky",
        ["csrc/leaky.cpp", "csrc/leaky_cuda.cu"],
        define_macros=[("WITH_CUDA", None)],
        extra_compile_args=["-std=c++20"],
    )
else:
    extension = CppExtension("leaky", ["csrc/leaky.cpp"], extra_compile_args=["-std=c++20"])

setup(name="leaky", ext_modules=[extension], cmdclass={"build_ext": BuildExtension})
