# How Farfield's targets are made from folders.

set(FARFIELD_GENERATED ${PROJECT_BINARY_DIR}/generated)

# Adds every .cpp below `folder` to `target`; those in a folder named native or web only on that platform.
# Each folder is compiled as one unit, which parses the heavy headers once.
function(farfield_add_sources target folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${folder} ${folder}/*.cpp)
  if(EMSCRIPTEN)
    list(FILTER sources EXCLUDE REGEX "(^|/)native/")
  else()
    list(FILTER sources EXCLUDE REGEX "(^|/)web/")
  endif()
  foreach(source ${sources})
    cmake_path(GET source PARENT_PATH parent)
    string(MAKE_C_IDENTIFIER "${target}_${parent}" group)
    target_sources(${target} PRIVATE ${folder}/${source})
    set_source_files_properties(${folder}/${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP UNITY_BUILD_RELOCATABLE ON)
  if(CMAKE_CXX_COMPILER_ID MATCHES "Clang|GNU")
    # Without fused multiply-add, trees stand in the same places on every processor and in WebAssembly.
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wno-missing-field-initializers -ffp-contract=off)
  endif()
endfunction()

# The library farfield_NAME, from the current folder. The arguments are what it links.
function(farfield_layer name)
  add_library(farfield_${name} STATIC)
  set_target_properties(farfield_${name} PROPERTIES LINKER_LANGUAGE CXX)
  farfield_add_sources(farfield_${name} ${CMAKE_CURRENT_SOURCE_DIR})
  target_link_libraries(farfield_${name} PUBLIC ${ARGN})
endfunction()

# A test program from the current folder. The arguments are what it links.
function(farfield_tests name)
  add_executable(${name}_tests)
  farfield_add_sources(${name}_tests ${CMAKE_CURRENT_SOURCE_DIR})
  target_compile_options(${name}_tests PRIVATE -O1)
  target_link_libraries(${name}_tests PRIVATE test_support GTest::gtest_main ${ARGN})
  add_test(NAME ${name} COMMAND ${name}_tests --gtest_brief=1)
endfunction()

# These files of the current layer have no loop over many things that a frame waits for, so they are made as small as
# they can be for a visitor's download. Those of one folder are still one unit.
function(farfield_cold_sources)
  if(NOT EMSCRIPTEN)
    return()
  endif()
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME name)
  set_source_files_properties(${ARGN} PROPERTIES HEADER_FILE_ONLY ON)
  foreach(source ${ARGN})
    cmake_path(GET source PARENT_PATH parent)
    string(MAKE_C_IDENTIFIER "cold_${parent}" unit)
    list(APPEND units ${unit})
    string(APPEND ${unit} "#include \"${name}/${source}\"\n")
  endforeach()
  list(REMOVE_DUPLICATES units)
  foreach(unit ${units})
    set(file ${CMAKE_CURRENT_BINARY_DIR}/${unit}.cpp)
    file(CONFIGURE OUTPUT ${file} CONTENT "${${unit}}" @ONLY)
    target_sources(farfield_${name} PRIVATE ${file})
    set_source_files_properties(${file} PROPERTIES COMPILE_OPTIONS -Oz)
  endforeach()
endfunction()
