# tensorlift_add_check(NAME [PATHS path...] [BASELINE file] [OPTIONS option...])
#
# Adds a test that fails on legacy uses under PATHS, by default the current source folder. It reads
# this build's compile commands, so call it before the targets are defined, or configure with
# CMAKE_EXPORT_COMPILE_COMMANDS on.
function(tensorlift_add_check name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" BASELINE "PATHS;OPTIONS")
  if(arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "tensorlift_add_check: unknown arguments: ${arg_UNPARSED_ARGUMENTS}")
  endif()
  find_program(TENSORLIFT_EXECUTABLE tensorlift
               HINTS ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../../../bin REQUIRED)
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON PARENT_SCOPE)
  if(arg_BASELINE)
    list(APPEND arg_OPTIONS --baseline ${arg_BASELINE})
  endif()
  add_test(NAME ${name}
           COMMAND ${TENSORLIFT_EXECUTABLE} check -p ${CMAKE_BINARY_DIR} ${arg_PATHS} ${arg_OPTIONS}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
endfunction()
