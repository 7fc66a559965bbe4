#pragma once

#include <tensorlift/stable/unavailable.h>
#include <torch/types.h>

#define TENSORLIFT_NO_ARCHIVES                                                                     \
  TENSORLIFT_NOT_STABLE("archives or pickles", "save and load the tensors in Python", "torchscript")

namespace torch {
inline namespace stable_abi {
template <class... Arguments>
TENSORLIFT_NO_ARCHIVES void save(const Tensor &, Arguments &&...);
template <class... Arguments>
TENSORLIFT_NO_ARCHIVES void load(Tensor &, Arguments &&...);
template <class Value>
TENSORLIFT_NO_ARCHIVES std::vector<char> pickle_save(const Value &);
TENSORLIFT_NO_ARCHIVES Tensor pickle_load(const std::vector<char> &);
} // namespace stable_abi

namespace serialize {
inline namespace stable_abi {
class TENSORLIFT_NO_ARCHIVES InputArchive {};
class TENSORLIFT_NO_ARCHIVES OutputArchive {};
} // namespace stable_abi
} // namespace serialize
} // namespace torch
