# Finds the libraries that the engine needs. A project that fetches Farfield's source and has not installed them gets
# them from conda-forge, into its build folder.
find_path(FARFIELD_WEBGPU_INCLUDE wgpu.h)
if(NOT FARFIELD_WEBGPU_INCLUDE AND NOT PROJECT_IS_TOP_LEVEL)
  execute_process(COMMAND ${PROJECT_SOURCE_DIR}/dev libraries ${PROJECT_BINARY_DIR}/libraries COMMAND_ERROR_IS_FATAL ANY)
endif()
if(EXISTS ${PROJECT_BINARY_DIR}/libraries)
  list(PREPEND CMAKE_PREFIX_PATH ${PROJECT_BINARY_DIR}/libraries)
endif()
find_path(FARFIELD_WEBGPU_INCLUDE wgpu.h REQUIRED)
if(NOT FARFIELD_WEBGPU_INCLUDE IN_LIST CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES)
  include_directories(SYSTEM ${FARFIELD_WEBGPU_INCLUDE})
endif()
