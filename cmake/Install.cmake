# Lays out share/tensorlift, in which the program and the CMake package find everything relative to
# themselves. The build tree gets the same layout, made of links.

include(CMakePackageConfigHelpers)

set(bin bin)
set(share share)
if(SKBUILD)
  # pip puts these two where they are in any other prefix.
  set(bin ${SKBUILD_SCRIPTS_DIR})
  set(share ${SKBUILD_DATA_DIR}/share)
endif()
set(resources ${PROJECT_BINARY_DIR}/share/tensorlift)

function(tensorlift_resource name source)
  cmake_path(GET name PARENT_PATH parent)
  file(MAKE_DIRECTORY ${resources}/${parent})
  file(CREATE_LINK ${source} ${resources}/${name} SYMBOLIC)
  if(IS_DIRECTORY ${source})
    install(DIRECTORY ${source}/ DESTINATION ${share}/tensorlift/${name})
  else()
    install(FILES ${source} DESTINATION ${share}/tensorlift/${parent})
  endif()
endfunction()

tensorlift_resource(compat ${PROJECT_SOURCE_DIR}/compat)
tensorlift_resource(runtime/include ${PROJECT_SOURCE_DIR}/runtime/include)
tensorlift_resource(runtime/dependencies/dlpack ${TENSORLIFT_DLPACK_INCLUDE_DIR}/dlpack)
find_path(TENSORLIFT_PYBIND11_INCLUDE_DIR pybind11/pybind11.h)
if(TENSORLIFT_PYBIND11_INCLUDE_DIR)
  tensorlift_resource(runtime/dependencies/pybind11 ${TENSORLIFT_PYBIND11_INCLUDE_DIR}/pybind11)
endif()
foreach(library tensorlift_runtime tensorlift_cuda)
  if(TARGET ${library})
    set_target_properties(${library} PROPERTIES ARCHIVE_OUTPUT_DIRECTORY ${resources}/runtime/lib)
    install(TARGETS ${library} ARCHIVE DESTINATION ${share}/tensorlift/runtime/lib)
    list(APPEND libraries ${library})
  endif()
endforeach()

if(TARGET tensorlift_stable)
  set_target_properties(tensorlift_stable PROPERTIES
    ARCHIVE_OUTPUT_DIRECTORY ${resources}/stable/lib)
  install(TARGETS tensorlift_stable ARCHIVE DESTINATION ${share}/tensorlift/stable/lib)
  install(DIRECTORY ${resources}/stable/include DESTINATION ${share}/tensorlift/stable)
  install(FILES ${resources}/stable/operators.tsv DESTINATION ${share}/tensorlift/stable)
  list(APPEND libraries tensorlift_stable)
endif()

configure_file(compat/tensorliftConfig.cmake ${resources}/tensorliftConfig.cmake COPYONLY)
# A release keeps the targets of the earlier ones, so it also serves a project that asks for those.
write_basic_package_version_file(${resources}/tensorliftConfigVersion.cmake
                                 COMPATIBILITY SameMajorVersion)
install(FILES ${resources}/tensorliftConfig.cmake ${resources}/tensorliftConfigVersion.cmake
              LICENSE NOTICE
        DESTINATION ${share}/tensorlift)
configure_file(cmake/tensorlift.pc.in share/pkgconfig/tensorlift.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/share/pkgconfig/tensorlift.pc DESTINATION ${share}/pkgconfig)

if(NOT TENSORLIFT_BUILD_CODEMOD)
  return()
endif()

add_dependencies(tensorlift ${libraries})
tensorlift_resource(rules ${PROJECT_SOURCE_DIR}/rules)
tensorlift_resource(stand-ins ${PROJECT_SOURCE_DIR}/codemod/stand-ins)
tensorlift_resource(clang/include ${TENSORLIFT_BUILTIN_HEADERS})
tensorlift_resource(cmake/TensorliftCheck.cmake ${PROJECT_SOURCE_DIR}/cmake/TensorliftCheck.cmake)
tensorlift_resource(completions ${PROJECT_SOURCE_DIR}/completions)
install(FILES completions/tensorlift.bash RENAME tensorlift
        DESTINATION ${share}/bash-completion/completions)
install(FILES completions/tensorlift.fish DESTINATION ${share}/fish/vendor_completions.d)

if(NOT TENSORLIFT_SELF_CONTAINED)
  set_target_properties(tensorlift PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
  install(TARGETS tensorlift RUNTIME DESTINATION ${bin})
  return()
endif()

# What exists only as a shared library, such as conda-forge's zstd, travels with the program.
set(rpath [[$ORIGIN/../share/tensorlift/lib]])
set_target_properties(tensorlift PROPERTIES INSTALL_RPATH ${rpath} BUILD_WITH_INSTALL_RPATH ON)
install(TARGETS tensorlift RUNTIME_DEPENDENCY_SET needed RUNTIME DESTINATION ${bin})
install(RUNTIME_DEPENDENCY_SET needed PRE_EXCLUDE_REGEXES "^ld-linux" "^lib(c|dl|m|pthread|rt)\\.so"
        LIBRARY DESTINATION ${share}/tensorlift/lib)
# INSTALL_RPATH alone would keep the folder that conda's compilers add to every program.
install(CODE "
  cmake_path(APPEND CMAKE_INSTALL_PREFIX [[${bin}]] tensorlift OUTPUT_VARIABLE program)
  file(RPATH_SET FILE \"\$ENV{DESTDIR}\${program}\" NEW_RPATH [[${rpath}]])")
