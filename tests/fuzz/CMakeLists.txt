if(NOT FARFIELD_FUZZ)
  return()
endif()

add_executable(fuzz_seeds seeds.cpp)
target_link_libraries(fuzz_seeds PRIVATE farfield_world)
add_custom_target(fuzzers DEPENDS fuzz_seeds)

foreach(reader manifest tile model trees raw)
  add_executable(fuzz_${reader} ${reader}.cpp)
  target_include_directories(fuzz_${reader} PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_link_libraries(fuzz_${reader} PRIVATE farfield_world)
  target_link_options(fuzz_${reader} PRIVATE -fsanitize=fuzzer)
  add_dependencies(fuzzers fuzz_${reader})
endforeach()
# Without the rest of its layer, which would bring GDAL.
target_sources(fuzz_raw PRIVATE ${PROJECT_SOURCE_DIR}/src/import/elevation/raw_heights.cpp)
