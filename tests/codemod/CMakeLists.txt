find_package(GTest REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(codemod_tests ${sources})
target_link_libraries(codemod_tests PRIVATE tensorlift_codemod GTest::gmock_main)
add_test(NAME codemod COMMAND codemod_tests)
