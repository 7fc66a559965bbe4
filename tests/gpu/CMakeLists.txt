# What run.sh builds. It is a project of its own, and takes its other headers from PyTorch.
cmake_minimum_required(VERSION 3.25)
project(tensorlift_gpu_tests LANGUAGES CXX CUDA)

set(root "${CMAKE_CURRENT_SOURCE_DIR}/../..")
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CUDA_STANDARD 17)
list(APPEND CMAKE_MODULE_PATH "${root}/tests/runtime")
find_package(CUDAToolkit REQUIRED)
find_package(Python REQUIRED COMPONENTS Interpreter Development.Module)
find_package(Libtorch QUIET)
if(NOT Libtorch_FOUND)
  message(FATAL_ERROR "${Python_EXECUTABLE} has no PyTorch. Set PYTHON to an interpreter that has.")
endif()

# Links to these two alone, since the rest of PyTorch's headers would hide those of compat/aten.
set(borrowed "${PROJECT_BINARY_DIR}/borrowed")
file(MAKE_DIRECTORY "${borrowed}/pybind11" "${borrowed}/dlpack/dlpack")
find_path(TENSORLIFT_PYBIND11_INCLUDE_DIR pybind11/pybind11.h HINTS "${Libtorch_INCLUDE_DIR}")
if(NOT TENSORLIFT_PYBIND11_INCLUDE_DIR)
  message(FATAL_ERROR "This PyTorch has no pybind11/pybind11.h. Install pybind11, or set "
    "TENSORLIFT_PYBIND11_INCLUDE_DIR to the folder that holds it.")
endif()
file(CREATE_LINK "${TENSORLIFT_PYBIND11_INCLUDE_DIR}/pybind11" "${borrowed}/pybind11/pybind11" SYMBOLIC)
file(CREATE_LINK "${Libtorch_INCLUDE_DIR}/ATen/dlpack.h" "${borrowed}/dlpack/dlpack/dlpack.h" SYMBOLIC)
# The runtime searches here first, and says what to do if this header is too old.
list(PREPEND CMAKE_INCLUDE_PATH "${borrowed}/dlpack")

add_subdirectory("${root}" tensorlift)
add_subdirectory(googletest)

add_executable(list_gpus ListGpus.cpp)
target_link_libraries(list_gpus PRIVATE tensorlift::cuda)

add_executable(runtime_cuda_tests "${root}/tests/runtime/cuda/CudaTest.cu")
target_include_directories(runtime_cuda_tests PRIVATE "${root}/runtime")
target_link_libraries(runtime_cuda_tests PRIVATE tensorlift::cuda googletest_subset)

add_executable(compat_thc_tests "${root}/tests/compat/ThcTest.cu")
target_compile_definitions(compat_thc_tests PRIVATE TENSORLIFT_LEGACY_QUIET)
target_link_libraries(compat_thc_tests PRIVATE
  tensorlift::compat tensorlift::cuda CUDA::cublas googletest_subset)

function(add_extension name)
  Python_add_library(${name} MODULE WITH_SOABI ${ARGN})
  set_target_properties(${name} PROPERTIES CXX_VISIBILITY_PRESET hidden)
  target_include_directories(${name} SYSTEM PRIVATE "${borrowed}/pybind11")
  target_link_libraries(${name} PRIVATE tensorlift::cuda)
endfunction()

add_extension(cuda_extension "${root}/tests/runtime/cuda/Extension.cpp")

set(example "${root}/examples/ported-extension/csrc")
add_extension(leaky "${example}/leaky.cpp" "${example}/leaky_cuda.cu")
target_compile_definitions(leaky PRIVATE TORCH_EXTENSION_NAME=leaky WITH_CUDA TENSORLIFT_NO_LEGACY)
target_link_libraries(leaky PRIVATE tensorlift::aten)

find_library(TORCH_CUDA_LIBRARY torch_cuda HINTS "${Libtorch_CPU_LIBRARY}/.." NO_DEFAULT_PATH)
if(TARGET tensorlift::stable AND TORCH_CUDA_LIBRARY)
  add_library(stable_kernels MODULE StableKernels.cu)
  target_link_libraries(stable_kernels PRIVATE
    tensorlift::stable CUDA::cublas "${Libtorch_CPU_LIBRARY}" "${TORCH_CUDA_LIBRARY}")
endif()
