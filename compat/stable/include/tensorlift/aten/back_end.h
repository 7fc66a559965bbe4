// Says which back end this is: PyTorch's stable ABI. compat/aten has another header of this name.
#pragma once

#include <tensorlift/stable/forward.h>
#include <tensorlift/stable/shim.h>

/// Tells code that these headers call PyTorch through its stable ABI.
#define TENSORLIFT_STABLE_ABI 1

/// The inline namespace of whatever depends on the back end's tensor.
#define TENSORLIFT_ATEN_BACK_END stable_abi

#define TENSORLIFT_ATEN_WARN(text) ::aoti_torch_warn(__func__, __FILE__, __LINE__, text)

// These tell `tensorlift check` how a function reaches PyTorch.
#if defined(TENSORLIFT_ANNOTATE) && defined(__clang__)
#define TENSORLIFT_ROUTE(text) __attribute__((annotate("tensorlift." text)))
#else
#define TENSORLIFT_ROUTE(text)
#endif
#define TENSORLIFT_CALLS(name) TENSORLIFT_ROUTE("operator=aten::" name)
#define TENSORLIFT_CALLS_PYTHON TENSORLIFT_ROUTE("python")
#define TENSORLIFT_SINCE(release) TENSORLIFT_ROUTE("since=" release)

// A function that a project declares in one of these for itself cannot come from PyTorch.
// clang-format off
namespace TENSORLIFT_ROUTE("closed") at {}
namespace TENSORLIFT_ROUTE("closed") c10 {}
namespace TENSORLIFT_ROUTE("closed") torch {}
// clang-format on
