find_package(Clang CONFIG)
if(NOT Clang_FOUND OR NOT LLVM_VERSION_MAJOR EQUAL 22)
  message(FATAL_ERROR
    "The tensorlift program needs the development files of Clang 22. Point CMAKE_PREFIX_PATH at "
    "them, run ./dev build to have them installed, or pass -DTENSORLIFT_BUILD_CODEMOD=OFF.")
endif()

file(GLOB sources CONFIGURE_DEPENDS */*.cpp)
list(FILTER sources EXCLUDE REGEX "/driver/Main\\.cpp$")
add_library(tensorlift_codemod STATIC ${sources})
target_include_directories(tensorlift_codemod PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_include_directories(tensorlift_codemod SYSTEM PUBLIC ${LLVM_INCLUDE_DIRS} ${CLANG_INCLUDE_DIRS})
target_link_libraries(tensorlift_codemod PUBLIC clang-cpp LLVM)
if(NOT LLVM_ENABLE_RTTI)
  target_compile_options(tensorlift_codemod PUBLIC -fno-rtti)
endif()

add_executable(tensorlift driver/Main.cpp)
target_link_libraries(tensorlift PRIVATE tensorlift_codemod)
set_source_files_properties(driver/Main.cpp report/Sarif.cpp PROPERTIES
                            COMPILE_DEFINITIONS TENSORLIFT_VERSION="${PROJECT_VERSION}")
set_target_properties(tensorlift PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin
                                            INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS tensorlift RUNTIME DESTINATION bin)

# The program finds its data relative to itself, so the build tree mirrors the installed one.
function(tensorlift_resource name folder)
  cmake_path(GET name PARENT_PATH parent)
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/tensorlift/${parent})
  file(CREATE_LINK ${folder} ${PROJECT_BINARY_DIR}/share/tensorlift/${name} SYMBOLIC)
  install(DIRECTORY ${folder}/ DESTINATION share/tensorlift/${name})
endfunction()

tensorlift_resource(rules ${PROJECT_SOURCE_DIR}/rules)
tensorlift_resource(compat ${PROJECT_SOURCE_DIR}/compat)
tensorlift_resource(stand-ins ${CMAKE_CURRENT_SOURCE_DIR}/stand-ins)
file(REAL_PATH ${LLVM_LIBRARY_DIR}/clang/${LLVM_VERSION_MAJOR}/include builtin_headers)
tensorlift_resource(clang/include ${builtin_headers})

# Without PyTorch, code is parsed and built against the runtime, so that ships with the program.
tensorlift_resource(runtime/include ${PROJECT_SOURCE_DIR}/runtime/include)
tensorlift_resource(runtime/dependencies/dlpack ${TENSORLIFT_DLPACK_INCLUDE_DIR}/dlpack)
find_path(TENSORLIFT_PYBIND11_INCLUDE_DIR pybind11/pybind11.h)
if(TENSORLIFT_PYBIND11_INCLUDE_DIR)
  tensorlift_resource(runtime/dependencies/pybind11 ${TENSORLIFT_PYBIND11_INCLUDE_DIR}/pybind11)
endif()
foreach(library tensorlift_runtime tensorlift_cuda)
  if(TARGET ${library})
    set_target_properties(${library} PROPERTIES
      ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/share/tensorlift/runtime/lib)
    install(TARGETS ${library} ARCHIVE DESTINATION share/tensorlift/runtime/lib)
    add_dependencies(tensorlift ${library})
  endif()
endforeach()
configure_file(${PROJECT_SOURCE_DIR}/compat/tensorliftConfig.cmake
               ${PROJECT_BINARY_DIR}/share/tensorlift/tensorliftConfig.cmake COPYONLY)
install(FILES ${PROJECT_SOURCE_DIR}/compat/tensorliftConfig.cmake DESTINATION share/tensorlift)
