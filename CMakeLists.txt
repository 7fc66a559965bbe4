cmake_minimum_required(VERSION 3.25)
project(tensorlift VERSION 0.1.0 LANGUAGES C CXX)

option(TENSORLIFT_BUILD_CODEMOD "Build the tensorlift program (needs Clang 22)" ${PROJECT_IS_TOP_LEVEL})
option(TENSORLIFT_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(TENSORLIFT_BUILD_BENCHMARKS "Build the benchmarks" OFF)
option(TENSORLIFT_WERROR "Treat compiler warnings as errors" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:-Wall;-Wextra>")
set(CMAKE_COMPILE_WARNING_AS_ERROR ${TENSORLIFT_WERROR})

if(TENSORLIFT_BUILD_TESTS)
  enable_testing()
endif()
