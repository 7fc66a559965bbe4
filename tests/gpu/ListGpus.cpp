// Prints the GPUs that CUDA finds. If there is none, it prints why and fails.
#include <tensorlift/cuda.h>

#include <iostream>

int main() try {
  int count = 0;
  TENSORLIFT_CUDA_CHECK(cudaGetDeviceCount(&count));
  for (int index = 0; index < count; ++index) {
    cudaDeviceProp gpu{};
    TENSORLIFT_CUDA_CHECK(cudaGetDeviceProperties(&gpu, index));
    std::cout << "GPU " << index << ": " << gpu.name << ", sm_" << gpu.major << gpu.minor << "\n";
  }
  return count == 0;
} catch (const tensorlift::Error &error) {
  std::cout << error.what() << "\n";
  return 1;
}
