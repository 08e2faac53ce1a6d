farfield_layer(renderer farfield_forest farfield_solids farfield_editor)
if(EMSCRIPTEN)
  # It has no loop over many things, so here size comes before speed.
  target_compile_options(farfield_renderer PRIVATE -Oz)
endif()
