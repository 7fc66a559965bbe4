#ifndef THREADS
#define THREADS 32
#endif

static __global__ void pool(const float *input, int rows, int columns, float *output) {
  const int row = blockIdx.x * blockDim.x + threadIdx.x;
  if (row >= rows)
    return;
  float sum = 0;
  for (int i = 0; i < columns; i++)
    sum += expf(input[row * columns + i]);
  output[row] = logf(sum);
}

extern "C" void launch_pool(const float *input, int rows, int columns, float *output,
                            cudaStream_t stream) {
  pool<<<(rows + THREADS - 1) / THREADS, THREADS, 0, stream>>>(input, rows, columns, output);
}
