add_library(googletest_subset STATIC Main.cpp)
target_include_directories(googletest_subset PUBLIC .)

add_executable(googletest_subset_test SelfTest.cpp)
target_link_libraries(googletest_subset_test PRIVATE googletest_subset)
add_test(NAME runtime.googletest_subset COMMAND googletest_subset_test)
set_tests_properties(runtime.googletest_subset PROPERTIES
  PASS_REGULAR_EXPRESSION "^passed Passes.All\n.*\n1 passed, 1 skipped, 11 failed\n")
