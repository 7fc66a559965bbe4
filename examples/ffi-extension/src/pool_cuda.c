#include <THC/THC.h>

extern THCState *state;

void launch_pool(const float *input, int rows, int columns, float *output, cudaStream_t stream);

int soft_pool_cuda(THCudaTensor *input, THCudaTensor *output) {
  THCAssertSameGPU(THCudaTensor_checkGPU(state, 2, input, output));
  THArgCheck(THCudaTensor_nDimension(state, input) == 2, 1, "expected a matrix");
  input = THCudaTensor_newContiguous(state, input);
  const int rows = THCudaTensor_size(state, input, 0);
  THCudaTensor_resize1d(state, output, rows);

  launch_pool(THCudaTensor_data(state, input), rows, input->size[1],
              THCudaTensor_data(state, output), THCState_getCurrentStream(state));
  THCudaCheck(cudaGetLastError());

  THCudaTensor_free(state, input);
  return rows;
}
