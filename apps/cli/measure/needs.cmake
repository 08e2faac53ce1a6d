# The bench command alone, without GDAL and Embree: small enough to copy to another machine.
add_executable(farfield-bench EXCLUDE_FROM_ALL)
foreach(folder bench cli/shell cli/measure/bench)
  farfield_add_sources(farfield-bench ${PROJECT_SOURCE_DIR}/apps/${folder})
endforeach()
target_include_directories(farfield-bench PRIVATE ${PROJECT_SOURCE_DIR}/apps)
target_compile_definitions(farfield-bench PRIVATE FARFIELD_VERSION="${PROJECT_VERSION}")
target_link_libraries(farfield-bench PRIVATE farfield_renderer CLI11::CLI11 indicators::indicators)
