farfield_layer(renderer farfield_caves farfield_forest farfield_physics farfield_editor)
if(EMSCRIPTEN)
  # It has no loop over many things, so here size comes before speed.
  target_compile_options(farfield_renderer PRIVATE -Oz)
endif()

set(shared_light ${PROJECT_SOURCE_DIR}/include/farfield/shared_light.wgsl)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${shared_light})
file(READ ${shared_light} shared_light)
file(CONFIGURE OUTPUT ${FARFIELD_GENERATED}/shared_light.inc CONTENT [[R"wgsl(@shared_light@)wgsl"]] @ONLY)
