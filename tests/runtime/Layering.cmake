# Fails if a public header includes one from a higher layer. Run with -DINCLUDE=<folder> -P.
cmake_minimum_required(VERSION 3.25)

set(may_include_support support)
set(may_include_scalar ${may_include_support} scalar)
set(may_include_core ${may_include_scalar} core)
set(may_include_tensor ${may_include_core} tensor dlpack)
set(may_include_cuda ${may_include_tensor} cuda)
set(may_include_python ${may_include_tensor} python pybind11)

file(GLOB headers RELATIVE "${INCLUDE}/tensorlift" "${INCLUDE}/tensorlift/*/*.h")
if(NOT "scalar/ScalarType.h" IN_LIST headers)
  message(FATAL_ERROR "${INCLUDE} does not hold the runtime's headers")
endif()

foreach(header IN LISTS headers)
  cmake_path(GET header PARENT_PATH layer)
  # Each include with a folder in it. The rest are the standard library's and CUDA's.
  file(STRINGS "${INCLUDE}/tensorlift/${header}" includes REGEX "^#include .*/")
  foreach(line IN LISTS includes)
    string(REGEX REPLACE "^#include .(tensorlift/)?([^/]*).*" "\\2" included "${line}")
    if(NOT included IN_LIST may_include_${layer})
      message(SEND_ERROR "${header} is in the ${layer} layer and may not have ${line}")
    endif()
  endforeach()
endforeach()
