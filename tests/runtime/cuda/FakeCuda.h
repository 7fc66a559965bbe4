// A CUDA runtime with two GPUs that are host memory. It does each piece of work at once, and logs
// it. Link it in place of libcudart.
#pragma once

extern "C" {

/// Back to the start of a process: GPU 0 is current, no GPU has a context, and the log is empty.
[[gnu::visibility("default")]] void fakeCudaReset();

/// The calls since the last time, one a line. "1:70" stands for the stream 0x70 of GPU 1. The text
/// is valid until the next time.
[[gnu::visibility("default")]] const char *fakeCudaTakeLog();

/// Makes the next `cudaStreamSynchronize` report that a kernel has failed.
[[gnu::visibility("default")]] void fakeCudaFailKernel();
}
