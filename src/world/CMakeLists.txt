farfield_layer(world farfield_core)
if(EMSCRIPTEN)
  # Placing trees and decoding tiles is what makes a frame late, so here speed comes before size.
  target_compile_options(farfield_world PRIVATE -O2)
endif()
farfield_cold_sources(atlas.cpp georeference.cpp manifest.cpp model.cpp seasons.cpp sun_position.cpp
  edits/edit_codec.cpp edits/volumes_near.cpp)
