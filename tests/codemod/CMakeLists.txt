find_package(GTest REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(codemod_tests ${sources})
target_include_directories(codemod_tests PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(codemod_tests PRIVATE tensorlift_codemod GTest::gmock_main)
# One level below the build folder, as the program is, so that it finds share/tensorlift.
set_target_properties(codemod_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
add_test(NAME codemod COMMAND codemod_tests)

add_test(NAME codemod.layering COMMAND "${CMAKE_COMMAND}" "-DSOURCE=${PROJECT_SOURCE_DIR}/codemod"
  -P "${CMAKE_CURRENT_SOURCE_DIR}/Layering.cmake")
