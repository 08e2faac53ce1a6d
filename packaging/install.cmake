# The library as hosts link it, farfield::farfield, and an installation that can be moved.

file(CONFIGURE OUTPUT ${FARFIELD_GENERATED}/library.cpp CONTENT "")
add_library(farfield_library SHARED ${FARFIELD_GENERATED}/library.cpp)
add_library(farfield::farfield ALIAS farfield_library)
set_target_properties(farfield_library PROPERTIES OUTPUT_NAME farfield EXPORT_NAME farfield WINDOWS_EXPORT_ALL_SYMBOLS ON)
target_compile_features(farfield_library PUBLIC cxx_std_20)
target_include_directories(farfield_library INTERFACE
  "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include;${FARFIELD_WEBGPU_INCLUDE}>" $<INSTALL_INTERFACE:include>)
target_link_libraries(farfield_library PRIVATE $<LINK_LIBRARY:WHOLE_ARCHIVE,farfield_renderer>
  INTERFACE $<BUILD_INTERFACE:${FARFIELD_WGPU}>)

if(NOT FARFIELD_TOOLS)
  return()
endif()

set(origin $<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>)
set_target_properties(farfield farfield_library PROPERTIES INSTALL_RPATH ${origin}/../lib)
install(TARGETS farfield)
install(TARGETS farfield_library EXPORT farfield-targets LIBRARY DESTINATION lib)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/ DESTINATION include)
install(FILES ${FARFIELD_WEBGPU_INCLUDE}/webgpu.h ${FARFIELD_WEBGPU_INCLUDE}/wgpu.h DESTINATION include)
install(DIRECTORY ${PROJECT_BINARY_DIR}/share/farfield DESTINATION share)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs ${PROJECT_SOURCE_DIR}/examples DESTINATION share/farfield)
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE DESTINATION .)

include(CMakePackageConfigHelpers)
cmake_path(GET FARFIELD_WGPU FILENAME wgpu_name)
configure_file(${CMAKE_CURRENT_LIST_DIR}/farfield-config.cmake.in farfield-config.cmake @ONLY)
write_basic_package_version_file(farfield-config-version.cmake COMPATIBILITY SameMinorVersion)
install(EXPORT farfield-targets NAMESPACE farfield:: DESTINATION lib/cmake/farfield)
install(FILES ${PROJECT_BINARY_DIR}/farfield-config.cmake ${PROJECT_BINARY_DIR}/farfield-config-version.cmake
  DESTINATION lib/cmake/farfield)

cmake_path(GET FARFIELD_WEBGPU_INCLUDE PARENT_PATH toolchain)
install(CODE "set(toolchain [[${toolchain}]])\nset(command [[$<TARGET_FILE:farfield>]])")
install(SCRIPT ${CMAKE_CURRENT_LIST_DIR}/bundle.cmake)
