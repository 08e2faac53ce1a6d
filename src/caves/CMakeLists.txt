farfield_layer(caves farfield_solids)
farfield_cold_sources(caves.cpp lamps.cpp light_cubes.cpp meshes.cpp mouths.cpp)
