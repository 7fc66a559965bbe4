# Without TENSORLIFT_FUZZ the targets are only compiled, which keeps them from rotting.
function(tensorlift_fuzzer name library)
  if(TENSORLIFT_FUZZ)
    add_executable(fuzz-${name} ${ARGN})
    target_link_options(fuzz-${name} PRIVATE -fsanitize=fuzzer)
  else()
    add_library(fuzz-${name} OBJECT ${ARGN})
  endif()
  target_link_libraries(fuzz-${name} PRIVATE ${library})
endfunction()

add_library(fuzz_frame OBJECT Target.cpp)
target_link_libraries(fuzz_frame PUBLIC tensorlift_codemod)

tensorlift_fuzzer(baselines fuzz_frame Baselines.cpp)
tensorlift_fuzzer(commands fuzz_frame Commands.cpp)
tensorlift_fuzzer(dlpack tensorlift::runtime DLPackImport.cpp)
tensorlift_fuzzer(evidence fuzz_frame Evidence.cpp)
tensorlift_fuzzer(rules fuzz_frame Rules.cpp)
