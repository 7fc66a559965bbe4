list(APPEND CMAKE_MODULE_PATH "${CMAKE_CURRENT_SOURCE_DIR}")
find_package(Libtorch QUIET)
find_package(Python QUIET COMPONENTS Interpreter Development.Module)
find_package(GTest REQUIRED)
find_package(Threads REQUIRED)
include(../Helpers.cmake)

set(runtime_dir "${PROJECT_SOURCE_DIR}/runtime")
set(TENSORLIFT_TEST_PYTHONS "" CACHE STRING
  "More interpreters of the same Python version, with other PyTorch releases, for the caster's tests")

function(add_runtime_gtest name)
  add_gtest(runtime ${name} ${ARGN})
  target_link_libraries(runtime_${name}_tests PRIVATE GTest::gtest_main)
endfunction()

add_runtime_gtest(core
  SOURCES DeviceTest.cpp DLPackTest.cpp ScalarTest.cpp TensorTest.cpp ViewCopyTest.cpp
  LIBRARIES tensorlift::runtime Threads::Threads)

add_test(NAME runtime.layering COMMAND "${CMAKE_COMMAND}" "-DINCLUDE=${runtime_dir}/include"
  -P "${CMAKE_CURRENT_SOURCE_DIR}/Layering.cmake")

# Building this target is the test that each header compiles alone, as C++17.
add_library(runtime_headers OBJECT)
set_target_properties(runtime_headers PROPERTIES CXX_STANDARD 17 EXPORT_COMPILE_COMMANDS OFF)
target_link_libraries(runtime_headers PRIVATE tensorlift::runtime)
function(compile_headers_alone)
  list(TRANSFORM ARGN PREPEND "${runtime_dir}/include/tensorlift/" OUTPUT_VARIABLE patterns)
  file(GLOB headers CONFIGURE_DEPENDS RELATIVE "${runtime_dir}/include" ${patterns})
  foreach(header IN LISTS headers)
    file(CONFIGURE OUTPUT alone/${header}.cpp CONTENT "#include <${header}>\n")
    target_sources(runtime_headers PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/alone/${header}.cpp")
  endforeach()
endfunction()
compile_headers_alone(support/*.h scalar/*.h core/*.h tensor/*.h tensorlift.h)

if(Libtorch_FOUND)
  add_runtime_gtest(parity SOURCES torch/ParityTest.cpp LIBRARIES tensorlift::runtime libtorch)
else()
  add_missing_test(runtime parity PyTorch)
endif()

if(TARGET tensorlift::cuda)
  enable_language(CUDA)
  add_runtime_gtest(cuda SOURCES cuda/CudaTest.cu LIBRARIES tensorlift::cuda)
  # nvcc's host compiler may be older than the C++ compiler, so keep its libraries out of the link.
  unset(CMAKE_CUDA_IMPLICIT_LINK_DIRECTORIES)
  set_target_properties(runtime_cuda_tests PROPERTIES
    CUDA_STANDARD 17
    CUDA_RUNTIME_LIBRARY None
    LINKER_LANGUAGE CXX)
  target_include_directories(runtime_cuda_tests PRIVATE "${runtime_dir}")
  target_link_libraries(runtime_headers PRIVATE tensorlift::cuda)
  compile_headers_alone(cuda/*.h cuda.h)
else()
  add_missing_test(runtime cuda nvcc)
endif()

if(Python_Development.Module_FOUND)
  find_package(pybind11 CONFIG QUIET)
endif()
if(pybind11_FOUND AND Libtorch_FOUND)
  pybind11_add_module(caster_extension NO_EXTRAS python/Extension.cpp)
  target_link_libraries(caster_extension PRIVATE tensorlift::runtime)
  target_link_libraries(runtime_headers PRIVATE pybind11::module)
  compile_headers_alone(python/*.h python.h)

  set(count 0)
  foreach(python IN LISTS Python_EXECUTABLE TENSORLIFT_TEST_PYTHONS)
    math(EXPR count "${count} + 1")
    add_test(NAME runtime.python.${count}
      COMMAND "${python}" "${CMAKE_CURRENT_SOURCE_DIR}/python/test_caster.py")
    set_tests_properties(runtime.python.${count} PROPERTIES
      ENVIRONMENT "PYTHONPATH=$<TARGET_FILE_DIR:caster_extension>")
  endforeach()
else()
  add_missing_test(runtime python "pybind11, NumPy and PyTorch")
endif()
