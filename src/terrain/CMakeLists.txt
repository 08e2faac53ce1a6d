farfield_layer(terrain farfield_stream)
if(EMSCRIPTEN)
  # Choosing the mesh is the largest part of a frame's work on the CPU, so here speed comes before size.
  target_compile_options(farfield_terrain PRIVATE -O2)
endif()
farfield_cold_sources(terrain.cpp cache/ground_cache.cpp edits/edit_pool.cpp edits/edit_tables.cpp stack/plan.cpp
  stack/level_stack.cpp mesh/mesh.cpp mesh/sieve.cpp)
