list(APPEND CMAKE_MODULE_PATH "${PROJECT_SOURCE_DIR}/tests/runtime")
find_package(Libtorch QUIET)
find_package(benchmark QUIET)
if(NOT Libtorch_FOUND OR NOT benchmark_FOUND)
  message(STATUS "Skipping the runtime's benchmark, which needs PyTorch and Google Benchmark")
  return()
endif()

add_executable(runtime_bench Accessors.cpp Main.cpp Operations.cpp)
target_link_libraries(runtime_bench PRIVATE tensorlift::runtime libtorch benchmark::benchmark)
# Otherwise two copies of one loop differ in speed by where they happen to land.
set_source_files_properties(Accessors.cpp PROPERTIES COMPILE_OPTIONS -falign-loops=64)
