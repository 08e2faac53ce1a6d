add_executable(parallax-rays)
farfield_add_sources(parallax-rays ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(parallax-rays PRIVATE farfield_material farfield_import)
