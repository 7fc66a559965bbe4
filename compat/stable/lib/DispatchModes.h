// Whether a dispatch mode, such as that of torch.compile or make_fx, has to see each operator. The
// shim that allocates on the CPU passes it by, and a trace would take the result for a constant.
#pragma once

namespace tensorlift::stable {

/// Python is asked if this thread holds the GIL. Otherwise, only a `CompositeKernel` counts.
bool mayHaveDispatchMode();

/// Says, until the end of the scope, that this thread is in a kernel which PyTorch calls ahead of
/// the modes. Those for a device are called after them.
class CompositeKernel {
public:
  CompositeKernel();
  CompositeKernel(const CompositeKernel &) = delete;
  CompositeKernel &operator=(const CompositeKernel &) = delete;
  ~CompositeKernel();
};

} // namespace tensorlift::stable
