# What extensions use: pybind11, TORCH_LIBRARY, parallel loops, CUDA, and what they cannot use.
set(includes "$<TARGET_PROPERTY:tensorlift::stable,INTERFACE_INCLUDE_DIRECTORIES>")
set(include_flags "-I$<JOIN:${includes},;-I>")
# PyTorch's libraries without its headers.
set(stable_torch "$<TARGET_PROPERTY:libtorch,INTERFACE_LINK_LIBRARIES>")

add_test(NAME stable.unavailable
  COMMAND "${Python_EXECUTABLE}" "${CMAKE_CURRENT_SOURCE_DIR}/check_unavailable.py"
    "${CMAKE_CXX_COMPILER}" -std=c++17 "${include_flags}"
  COMMAND_EXPAND_LISTS)

find_package(Python QUIET COMPONENTS Interpreter Development.Module)
if(Python_Development.Module_FOUND)
  find_package(pybind11 CONFIG QUIET)
endif()
if(pybind11_FOUND)
  pybind11_add_module(stable_bindings NO_EXTRAS Bindings.cpp)
  add_library(stable_operators MODULE Operators.cpp)
  set_target_properties(stable_operators PROPERTIES PREFIX "")
  foreach(module stable_bindings stable_operators)
    target_link_libraries(${module} PRIVATE tensorlift::stable ${stable_torch})
    target_compile_options(${module} PRIVATE -O0)
    set_target_properties(${module} PROPERTIES CXX_STANDARD 17)
  endforeach()

  find_package(OpenMP QUIET COMPONENTS CXX)
  target_link_libraries(stable_bindings PRIVATE $<TARGET_NAME_IF_EXISTS:OpenMP::OpenMP_CXX>)

  add_python_tests(stable.extensions "${CMAKE_CURRENT_SOURCE_DIR}" stable_bindings)
else()
  add_missing_test(stable extensions pybind11)
endif()

if(TARGET tensorlift::cuda)
  find_package(CUDAToolkit REQUIRED)
  add_gtest(stable cuda
    SOURCES CudaTest.cpp ../../runtime/cuda/FakeCuda.cpp
    LIBRARIES tensorlift::stable ${stable_torch} GTest::gtest_main)
  target_include_directories(stable_cuda_tests PRIVATE "${PROJECT_SOURCE_DIR}/runtime")
  target_include_directories(stable_cuda_tests SYSTEM PRIVATE ${CUDAToolkit_INCLUDE_DIRS})
  target_compile_options(stable_cuda_tests PRIVATE -O0)

  # With the macros that PyTorch's build tools define.
  add_test(NAME stable.device_code
    COMMAND "${CUDAToolkit_NVCC_EXECUTABLE}" -std=c++17 -arch=sm_75 -Werror=all-warnings
      -D__CUDA_NO_HALF_OPERATORS__ -D__CUDA_NO_HALF_CONVERSIONS__ -D__CUDA_NO_BFLOAT16_CONVERSIONS__
      "${include_flags}" -c "${PROJECT_SOURCE_DIR}/tests/gpu/StableKernels.cu"
    COMMAND_EXPAND_LISTS)
else()
  add_missing_test(stable cuda nvcc)
endif()
