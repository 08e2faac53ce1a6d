farfield_layer(impostor farfield_lighting)
farfield_cold_sources(atlas_pool.cpp atlas_set.cpp gpu_model.cpp install.cpp packing.cpp)
