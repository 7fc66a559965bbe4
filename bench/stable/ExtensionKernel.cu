// Many CUDA files start with this header, though they bind nothing.
#include <torch/extension.h>

#include "Kernel.cu"
