farfield_layer(gpu farfield_core)
if(NOT EMSCRIPTEN)
  find_library(FARFIELD_WGPU wgpu_native REQUIRED)
  find_package(Threads REQUIRED)
  target_link_libraries(farfield_gpu PUBLIC ${FARFIELD_WGPU} PRIVATE Threads::Threads)
endif()

set(root ${PROJECT_SOURCE_DIR}/src)
file(GLOB_RECURSE shaders CONFIGURE_DEPENDS ${root}/*.wgsl)
set(embed ${PROJECT_SOURCE_DIR}/cmake/embed_shaders.cmake)
add_custom_command(OUTPUT ${FARFIELD_GENERATED}/shaders.inc DEPENDS ${shaders} ${embed}
  COMMAND ${CMAKE_COMMAND} -DROOT=${root} -DOUTPUT=${FARFIELD_GENERATED}/shaders.inc -P ${embed})
target_sources(farfield_gpu PRIVATE ${FARFIELD_GENERATED}/shaders.inc)
farfield_cold_sources(binding_layout.cpp compilation.cpp device.cpp paint.cpp compression/compression.cpp)
