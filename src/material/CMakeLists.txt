farfield_layer(material farfield_lighting)
farfield_cold_sources(ground_materials.cpp layer_set.cpp map_arrays.cpp map_download.cpp settings.cpp)
