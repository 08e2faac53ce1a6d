farfield_layer(stream farfield_world farfield_gpu)
if(EMSCRIPTEN)
  # A tile is measured while it is decoded, so here speed comes before size.
  set_source_files_properties(tile_relief.cpp PROPERTIES COMPILE_OPTIONS -O2 SKIP_UNITY_BUILD_INCLUSION ON)
endif()
