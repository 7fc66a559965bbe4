# The library of the stable back end. Building it takes PyTorch's Python package, for the schemas
# and torchgen, but none of its headers or libraries.
option(TENSORLIFT_BUILD_STABLE "Build the back end for PyTorch's stable ABI if PyTorch is found" ON)
if(NOT TENSORLIFT_BUILD_STABLE)
  return()
endif()

find_package(Python 3.10 QUIET COMPONENTS Interpreter)
set(TENSORLIFT_TORCH_PYTHON "${Python_EXECUTABLE}" CACHE FILEPATH
  "The Python whose PyTorch supplies the schemas of the stable back end")
set(generator "${CMAKE_CURRENT_SOURCE_DIR}/generator")
# pip's build environment hides the installed packages behind PYTHONPATH. All that the generator needs
# from that environment is PyYAML, which torchgen imports and PyTorch's wheel does not bring.
if(SKBUILD AND TENSORLIFT_TORCH_PYTHON STREQUAL Python_EXECUTABLE)
  execute_process(
    COMMAND "${Python_EXECUTABLE}" -c "import os, yaml; print(os.path.dirname(yaml.__path__[0]))"
    OUTPUT_VARIABLE yaml_folder OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
endif()
set(generate "${CMAKE_COMMAND}" -E env "PYTHONPATH=${yaml_folder}"
  "${TENSORLIFT_TORCH_PYTHON}" -B "${generator}/generate.py")
execute_process(COMMAND ${generate} --print-input
  RESULT_VARIABLE failed OUTPUT_VARIABLE schemas OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
if(failed)
  message(STATUS "Skipping the stable back end, which needs PyTorch 2.10 or later and PyYAML; "
                 "set TENSORLIFT_TORCH_PYTHON to a Python that has them")
  return()
endif()

set(output "${PROJECT_BINARY_DIR}/share/tensorlift/stable")
foreach(part RANGE 7)
  list(APPEND generated "${CMAKE_CURRENT_BINARY_DIR}/Operators${part}.cpp")
endforeach()
set(declarations functions.inc methods.inc factories.inc)
list(TRANSFORM declarations PREPEND "${output}/include/tensorlift/stable/")
file(GLOB inputs CONFIGURE_DEPENDS "${generator}/*.py" "${generator}/*.txt")
add_custom_command(
  OUTPUT "${output}/operators.tsv"
  BYPRODUCTS ${generated} ${declarations}
  COMMAND ${generate} "${output}" ${generated}
  DEPENDS ${inputs} "${schemas}"
  COMMENT "Generating the operators of the stable back end")
add_custom_target(tensorlift_stable_headers DEPENDS "${output}/operators.tsv")

# What is generated or belongs to the runtime is apart, so that tools which read the compile
# commands do not see it.
set(runtime "${PROJECT_SOURCE_DIR}/runtime")
add_library(tensorlift_stable_objects OBJECT ${generated}
  "${runtime}/lib/Error.cpp" "${runtime}/lib/Options.cpp"
  "${runtime}/lib/Scalar.cpp" "${runtime}/lib/Shape.cpp")
set_target_properties(tensorlift_stable_objects PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
# These only fill a table and pass it on, and there are thousands of them.
set_source_files_properties(${generated} PROPERTIES COMPILE_OPTIONS "-O1;-g0")

file(GLOB sources CONFIGURE_DEPENDS lib/*.cpp)
add_library(tensorlift_stable STATIC ${sources} $<TARGET_OBJECTS:tensorlift_stable_objects>)
set_target_properties(tensorlift_stable PROPERTIES TENSORLIFT_GENERATED_DIR "${output}/include")

foreach(target IN ITEMS tensorlift_stable tensorlift_stable_objects)
  add_dependencies(${target} tensorlift_stable_headers)
  set_target_properties(${target} PROPERTIES
    POSITION_INDEPENDENT_CODE ON
    CXX_VISIBILITY_PRESET hidden
    VISIBILITY_INLINES_HIDDEN ON)
  target_include_directories(${target} PRIVATE
    lib include "${output}/include" ../aten "${runtime}/include" "${runtime}/lib")
  # A section for each operator, so that an extension holds only those that it calls.
  target_compile_options(${target} PRIVATE -ffunction-sections -fdata-sections -fno-plt)
endforeach()
