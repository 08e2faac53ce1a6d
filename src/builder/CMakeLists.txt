farfield_layer(builder farfield_import farfield_renderer)
if(EMSCRIPTEN)
  # The engine has no files and never waits, so it leaves these out. The builder's module does both.
  target_sources(farfield_builder PRIVATE
    ../impostor/native/bake_now.cpp ../stream/native/site_folder.cpp ../world/ground/native/map_files.cpp)
endif()
