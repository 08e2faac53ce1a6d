farfield_layer(editor farfield_world)
if(EMSCRIPTEN)
  # A brush must keep up with the frames, so here speed comes before size.
  target_compile_options(farfield_editor PRIVATE -O2)
endif()
