#pragma once

#include <tensorlift/stable/unavailable.h>
#include <torch/types.h>

#define TENSORLIFT_NO_ARCHIVES                                                                     \
  TENSORLIFT_NOT_STABLE("archives", "save and load the tensors in Python", "torchscript")

namespace torch {
inline namespace stable_abi {
template <class... Arguments>
TENSORLIFT_NO_ARCHIVES void save(const Tensor &, Arguments &&...);
template <class... Arguments>
TENSORLIFT_NO_ARCHIVES void load(Tensor &, Arguments &&...);
/// The contents of a file that `torch.load` reads.
TENSORLIFT_CALLS_PYTHON std::vector<char> pickle_save(const Tensor &tensor);
TENSORLIFT_NO_ARCHIVES Tensor pickle_load(const std::vector<char> &);
} // namespace stable_abi

namespace serialize {
inline namespace stable_abi {
class TENSORLIFT_NO_ARCHIVES InputArchive {};
class TENSORLIFT_NO_ARCHIVES OutputArchive {};
} // namespace stable_abi
} // namespace serialize
} // namespace torch
