#pragma once

#include "cuda/Kernels.h"

namespace tensorlift::test {

/// Does the work of each GPU thread in turn.
template <class Index>
void runOnHost(const CopyPlan &plan, bool fills) {
  const cuda::detail::Loops loops(plan);
  cuda::detail::visitOperation(plan, fills, [&](auto operation) {
    for (Index i = 0; i < static_cast<Index>(loops.numel); ++i)
      loops.apply(i, plan.dst, plan.src, operation);
  });
}

} // namespace tensorlift::test
