farfield_layer(gpu farfield_core)
target_include_directories(farfield_gpu SYSTEM PUBLIC $<BUILD_INTERFACE:${FARFIELD_GENERATED}>)
if(NOT EMSCRIPTEN)
  find_library(FARFIELD_WGPU wgpu_native REQUIRED)
  target_link_libraries(farfield_gpu PUBLIC ${FARFIELD_WGPU})
endif()

set(root ${PROJECT_SOURCE_DIR}/src)
file(GLOB_RECURSE shaders CONFIGURE_DEPENDS ${root}/*.wgsl)
set(embed ${PROJECT_SOURCE_DIR}/cmake/embed_shaders.cmake)
add_custom_command(OUTPUT ${FARFIELD_GENERATED}/shaders.inc DEPENDS ${shaders} ${embed}
  COMMAND ${CMAKE_COMMAND} -DROOT=${root} -DOUTPUT=${FARFIELD_GENERATED}/shaders.inc -P ${embed})
target_sources(farfield_gpu PRIVATE ${FARFIELD_GENERATED}/shaders.inc)

# Each NAME.layout.wgsl becomes NAME.layout.h, so that a layout has one definition.
list(FILTER shaders INCLUDE REGEX "\\.layout\\.wgsl$")
set(translate ${PROJECT_SOURCE_DIR}/cmake/wgsl_layout.cmake)
foreach(layout ${shaders})
  file(RELATIVE_PATH header ${root} ${layout})
  string(REGEX REPLACE "wgsl$" "h" header ${FARFIELD_GENERATED}/${header})
  add_custom_command(OUTPUT ${header} DEPENDS ${layout} ${translate}
    COMMAND ${CMAKE_COMMAND} -DINPUT=${layout} -DOUTPUT=${header} -P ${translate})
  target_sources(farfield_gpu PRIVATE ${header})
endforeach()
