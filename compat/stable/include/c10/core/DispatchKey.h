#pragma once

#include <c10/macros/Macros.h>
#include <tensorlift/stable/unavailable.h>

// clang-format off
#define TENSORLIFT_FORALL_DISPATCH_KEYS(_) \
  _(CPU) _(CUDA) _(HIP) _(XLA) _(MPS) _(IPU) _(XPU) _(HPU) _(Lazy) _(MTIA) _(Meta) _(PrivateUse1) \
  _(QuantizedCPU) _(QuantizedCUDA) _(SparseCPU) _(SparseCUDA) _(SparseCsrCPU) _(SparseCsrCUDA) \
  _(MkldnnCPU) _(NestedTensorCPU) _(NestedTensorCUDA) _(BackendSelect) _(ADInplaceOrView) \
  _(Autograd) _(AutogradCPU) _(AutogradCUDA) _(AutogradPrivateUse1) _(AutocastCPU) _(AutocastCUDA) \
  _(AutogradMPS) _(AutogradXPU) _(AutogradMeta) _(AutocastMPS) _(AutocastXPU) _(Functionalize) \
  _(CompositeImplicitAutograd) _(CompositeExplicitAutograd) \
  _(CompositeExplicitAutogradNonFunctional)
// clang-format on

namespace c10 {
inline namespace stable_abi {

/// The keys for which a kernel can be registered. PyTorch is given their names, not these numbers.
/// Those of devices come before `BackendSelect`.
enum class DispatchKey : uint16_t {
#define TENSORLIFT_KEY(name) name,
  TENSORLIFT_FORALL_DISPATCH_KEYS(TENSORLIFT_KEY)
#undef TENSORLIFT_KEY
      Autocast = AutocastCUDA,
  DefaultBackend = CompositeExplicitAutograd,
  CatchAll = CompositeImplicitAutograd,
};

inline constexpr DispatchKey kAutograd = DispatchKey::Autograd;

} // namespace stable_abi
} // namespace c10

#define TENSORLIFT_NO_KEY_SETS                                                                     \
  TENSORLIFT_NOT_STABLE("way to include or exclude dispatch keys",                                 \
                        "register autograd and autocast from Python, with torch.library",          \
                        "dispatch-keys")

namespace c10 {
inline namespace stable_abi {
struct TENSORLIFT_NO_KEY_SETS DispatchKeySet {};
} // namespace stable_abi

namespace impl {
struct TENSORLIFT_NO_KEY_SETS ExcludeDispatchKeyGuard {};
struct TENSORLIFT_NO_KEY_SETS IncludeDispatchKeyGuard {};
} // namespace impl
} // namespace c10
