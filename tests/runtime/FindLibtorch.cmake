# Defines the target `libtorch` from the PyTorch of `Python_EXECUTABLE`, if it has one. PyTorch's own
# CMake package would change global flags and bring in CUDA and Protobuf.
find_package(Python QUIET COMPONENTS Interpreter)
if(Python_FOUND)
  execute_process(
    COMMAND "${Python_EXECUTABLE}" -c
      "import importlib.util as u; print(u.find_spec('torch').submodule_search_locations[0])"
    OUTPUT_VARIABLE torch_package OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
endif()
if(torch_package)
  # pip keeps the headers in the package, and conda in the prefix.
  find_path(Libtorch_INCLUDE_DIR ATen/core/Tensor.h
    PATHS "${torch_package}/include" "${torch_package}/../../../../include" NO_DEFAULT_PATH)
  find_library(Libtorch_CPU_LIBRARY torch_cpu PATHS "${torch_package}/lib" NO_DEFAULT_PATH)
  find_library(Libtorch_C10_LIBRARY c10 PATHS "${torch_package}/lib" NO_DEFAULT_PATH)
endif()

include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(Libtorch
  REQUIRED_VARS Libtorch_INCLUDE_DIR Libtorch_CPU_LIBRARY Libtorch_C10_LIBRARY)

if(Libtorch_FOUND AND NOT TARGET libtorch)
  add_library(libtorch INTERFACE IMPORTED)
  target_include_directories(libtorch INTERFACE "${Libtorch_INCLUDE_DIR}")
  foreach(library IN LISTS Libtorch_CPU_LIBRARY Libtorch_C10_LIBRARY)
    # Under conda these are links, and the libraries look for their own dependencies beside them.
    file(REAL_PATH "${library}" library)
    target_link_libraries(libtorch INTERFACE "${library}")
  endforeach()
endif()
