# Defines tensorlift_python_grammar: tree-sitter with its grammar for Python, both static.
#
# The grammar's makers publish no C library, so it is built from their source package. That lacks
# the headers which it includes, and they come from tree-sitter's package of the same release.
set(TENSORLIFT_GRAMMAR_PACKAGES ${CMAKE_CURRENT_BINARY_DIR}/grammar CACHE PATH
    "Holds the source packages of tree-sitter's Python grammar; pip fetches those that are missing")

find_library(TREE_SITTER_LIBRARY NAMES libtree-sitter.a tree-sitter)
find_path(TREE_SITTER_INCLUDE_DIR tree_sitter/api.h)
if(NOT TREE_SITTER_LIBRARY OR NOT TREE_SITTER_INCLUDE_DIR)
  message(FATAL_ERROR
    "The tensorlift program needs the development files of tree-sitter. Point CMAKE_PREFIX_PATH "
    "at them, run ./dev build to have them installed, or pass -DTENSORLIFT_BUILD_CODEMOD=OFF.")
endif()

set(grammar ${CMAKE_CURRENT_BINARY_DIR}/grammar)

function(unpack_source_package name version sha256)
  set(archive ${TENSORLIFT_GRAMMAR_PACKAGES}/${name}-${version}.tar.gz)
  if(NOT EXISTS ${archive})
    find_program(TENSORLIFT_PIP NAMES pip3 pip REQUIRED)
    file(WRITE ${grammar}/requirements.txt "${name}==${version} --hash=sha256:${sha256}\n")
    # While pip builds the wheel, these variables hide pip itself.
    execute_process(
      COMMAND ${CMAKE_COMMAND} -E env --unset=PYTHONPATH --unset=PYTHONNOUSERSITE
              ${TENSORLIFT_PIP} download --quiet --no-deps --no-binary ${name}
              --requirement ${grammar}/requirements.txt --dest ${TENSORLIFT_GRAMMAR_PACKAGES}
      RESULT_VARIABLE failed)
    if(failed)
      message(FATAL_ERROR "pip could not fetch ${name} ${version}. To build without it, put "
                          "${name}-${version}.tar.gz in ${TENSORLIFT_GRAMMAR_PACKAGES}.")
    endif()
  endif()
  file(SHA256 ${archive} found)
  if(NOT found STREQUAL sha256)
    message(FATAL_ERROR "${archive} is not the published package: its SHA-256 is ${found}.")
  endif()
  file(ARCHIVE_EXTRACT INPUT ${archive} DESTINATION ${grammar} PATTERNS ${ARGN})
endfunction()

unpack_source_package(tree_sitter_python 0.23.6
  354bfa0a2f9217431764a631516f85173e9711af2c13dbd796a8815acfe505d9 "*/src/*.c")
unpack_source_package(tree-sitter 0.23.2
  66bae8dd47f1fed7bdef816115146d3a41c39b5c482d7bad36d9ba1def088450 "*/lib/src/*.h")

set(sources ${grammar}/tree_sitter_python-0.23.6/src)
set(headers parser.h array.h alloc.h ts_assert.h)
list(TRANSFORM headers PREPEND ${grammar}/tree-sitter-0.23.2/tree_sitter/core/lib/src/)
file(COPY ${headers} DESTINATION ${sources}/tree_sitter)

add_library(tensorlift_python_grammar STATIC ${sources}/parser.c ${sources}/scanner.c)
set_target_properties(tensorlift_python_grammar PROPERTIES
                      C_STANDARD 11 COMPILE_WARNING_AS_ERROR OFF EXPORT_COMPILE_COMMANDS OFF)
target_include_directories(tensorlift_python_grammar SYSTEM PUBLIC ${TREE_SITTER_INCLUDE_DIR})
target_link_libraries(tensorlift_python_grammar PUBLIC ${TREE_SITTER_LIBRARY})
