find_package(Python REQUIRED COMPONENTS Interpreter)
find_package(LLVM CONFIG REQUIRED)
find_program(LIT NAMES lit llvm-lit lit.py HINTS ${LLVM_TOOLS_BINARY_DIR} REQUIRED)
find_program(FILECHECK FileCheck HINTS ${LLVM_TOOLS_BINARY_DIR} ${LLVM_INSTALL_PREFIX}/libexec/llvm
             REQUIRED)
cmake_path(GET FILECHECK PARENT_PATH llvm_test_tools)

add_test(NAME lit
         COMMAND ${LIT} --succinct --verbose --show-unsupported --no-progress-bar
                 -Dbuild=${PROJECT_BINARY_DIR} -Dtools=${llvm_test_tools}
                 -Dpython=${Python_EXECUTABLE} -Dcxx=${CMAKE_CXX_COMPILER}
                 -Drequire_all=$<BOOL:${TENSORLIFT_REQUIRE_ALL_TESTS}> ${CMAKE_CURRENT_SOURCE_DIR})
set_tests_properties(lit PROPERTIES RUN_SERIAL ON TIMEOUT 3600)
