enable_language(CUDA)
find_package(CUDAToolkit 11.7 REQUIRED)

add_library(tensorlift_cuda STATIC Device.cpp Kernels.cu Memory.cpp Runtime.cpp Stream.cpp)
add_library(tensorlift::cuda ALIAS tensorlift_cuda)
set_target_properties(tensorlift_cuda PROPERTIES
  EXPORT_NAME cuda
  POSITION_INDEPENDENT_CODE ON
  CUDA_STANDARD 17)
target_compile_features(tensorlift_cuda PRIVATE cxx_std_20)
target_link_libraries(tensorlift_cuda PUBLIC tensorlift::runtime CUDA::cudart_static)
target_link_options(tensorlift_cuda INTERFACE "LINKER:--undefined=tensorlift_register_cuda")
