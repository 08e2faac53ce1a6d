farfield_layer(terrain farfield_stream)
if(EMSCRIPTEN)
  # Choosing the mesh is the largest part of a frame's work on the CPU, so here speed comes before size.
  target_compile_options(farfield_terrain PRIVATE -O2)
endif()
