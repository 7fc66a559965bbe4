option(TENSORLIFT_BUILD_CUDA "Build the runtime's CUDA component if nvcc is found" ON)

# By its header, since DLPack 1.3's CMake package calls itself version 0.6.
function(tensorlift_is_dlpack_1_3 result folder)
  file(STRINGS "${folder}/dlpack/dlpack.h" found REGEX "dlpack_exchange_api")
  if(NOT found)
    set(${result} FALSE PARENT_SCOPE)
  endif()
endfunction()
find_path(TENSORLIFT_DLPACK_INCLUDE_DIR dlpack/dlpack.h
  VALIDATOR tensorlift_is_dlpack_1_3
  DOC "The folder that holds dlpack/dlpack.h, version 1.3 or a later 1.x")
if(NOT TENSORLIFT_DLPACK_INCLUDE_DIR)
  message(FATAL_ERROR
    "The runtime needs dlpack/dlpack.h, version 1.3 or a later 1.x. Install it (conda-forge: "
    "dlpack), or set TENSORLIFT_DLPACK_INCLUDE_DIR to the include folder of a DLPack checkout.")
endif()

# Static, so that an extension is one file with nothing to find at run time.
add_library(tensorlift_runtime STATIC
  lib/Copy.cpp
  lib/CpuCast.cpp
  lib/CpuCopy.cpp
  lib/Devices.cpp
  lib/DLPack.cpp
  lib/Error.cpp
  lib/External.cpp
  lib/Factories.cpp
  lib/Options.cpp
  lib/Print.cpp
  lib/Scalar.cpp
  lib/Shape.cpp
  lib/Storage.cpp
  lib/Tensor.cpp
  lib/Views.cpp)
add_library(tensorlift::runtime ALIAS tensorlift_runtime)
set_target_properties(tensorlift_runtime PROPERTIES
  EXPORT_NAME runtime
  POSITION_INDEPENDENT_CODE ON)
target_compile_features(tensorlift_runtime PUBLIC cxx_std_17 PRIVATE cxx_std_20)
target_compile_options(tensorlift_runtime PRIVATE -fno-semantic-interposition)
target_include_directories(tensorlift_runtime PUBLIC
  "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>")
target_include_directories(tensorlift_runtime SYSTEM PUBLIC
  "$<BUILD_INTERFACE:${TENSORLIFT_DLPACK_INCLUDE_DIR}>")
# At -O2, GCC does not vectorise loops of unknown length.
set_source_files_properties(lib/CpuCast.cpp lib/CpuCopy.cpp PROPERTIES COMPILE_OPTIONS
  "$<$<AND:$<CXX_COMPILER_ID:GNU>,$<NOT:$<CONFIG:Debug>>>:-O3>")

if(TENSORLIFT_BUILD_CUDA)
  include(CheckLanguage)
  check_language(CUDA)
  if(CMAKE_CUDA_COMPILER)
    set(CMAKE_CUDA_COMPILER_LAUNCHER "${CMAKE_CXX_COMPILER_LAUNCHER}" CACHE STRING
      "The program that runs nvcc, such as ccache")
    add_subdirectory(cuda)
  endif()
endif()
