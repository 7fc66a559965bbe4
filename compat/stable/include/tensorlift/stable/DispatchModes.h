// Whether a dispatch mode, such as that of torch.compile or make_fx, has to see each operator. The
// shim that allocates on the CPU passes it by, and a trace would take the result for a constant.
#pragma once

namespace tensorlift::stable {

bool mayHaveDispatchMode();

/// Lasts for a call that comes ahead of the modes: from Python, or to a composite kernel. Within
/// it, Python is asked for them only once, and if that cannot be done they are assumed.
class DispatchModeScope {
public:
  DispatchModeScope();
  DispatchModeScope(const DispatchModeScope &) : DispatchModeScope() {}
  DispatchModeScope &operator=(const DispatchModeScope &) = default;
  ~DispatchModeScope();
};

} // namespace tensorlift::stable
