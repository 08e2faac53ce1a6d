farfield_layer(forest farfield_impostor farfield_cover)
farfield_cold_sources(draw_lists.cpp forest.cpp occlusion.cpp page_culling.cpp settings.cpp species_meshes.cpp
  canopy/canopy.cpp)
