int soft_pool_cuda(THCudaTensor *input, THCudaTensor *output);
