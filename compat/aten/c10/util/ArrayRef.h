#pragma once

#include <c10/util/Exception.h>
#include <tensorlift/support/ArrayRef.h>

namespace c10 {

using ::tensorlift::ArrayRef;
using ::tensorlift::IntArrayRef;

#ifndef TENSORLIFT_NO_LEGACY
using IntList TENSORLIFT_ATEN_DEPRECATED("use IntArrayRef [aten/int-list]") = IntArrayRef;
#endif

} // namespace c10
