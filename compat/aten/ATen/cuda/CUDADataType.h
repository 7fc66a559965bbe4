// The names that CUDA's libraries have for the element types.
#pragma once

#include <c10/core/ScalarType.h>

#include <cuda.h>
#include <library_types.h>

namespace at::cuda {
inline namespace without_pytorch {

inline cudaDataType ScalarTypeToCudaDataType(ScalarType type) {
  constexpr std::pair<ScalarType, cudaDataType> kTypes[] = {
      {kByte, CUDA_R_8U},
      {kChar, CUDA_R_8I},
      {kShort, CUDA_R_16I},
      {kInt, CUDA_R_32I},
      {kLong, CUDA_R_64I},
      {kHalf, CUDA_R_16F},
      {kBFloat16, CUDA_R_16BF},
      {kFloat, CUDA_R_32F},
      {kDouble, CUDA_R_64F},
      {ScalarType::ComplexHalf, CUDA_C_16F},
      {kComplexFloat, CUDA_C_32F},
      {kComplexDouble, CUDA_C_64F},
#if CUDA_VERSION >= 11080
      {ScalarType::Float8_e4m3fn, CUDA_R_8F_E4M3},
      {ScalarType::Float8_e5m2, CUDA_R_8F_E5M2},
#endif
  };
  for (const auto &[ours, theirs] : kTypes)
    if (ours == type)
      return theirs;
  AT_ERROR("Cannot convert ScalarType ", type, " to cudaDataType.");
}

template <typename T>
cudaDataType getCudaDataType() {
  return ScalarTypeToCudaDataType(CppTypeToScalarType<T>::value);
}

} // namespace without_pytorch
} // namespace at::cuda
