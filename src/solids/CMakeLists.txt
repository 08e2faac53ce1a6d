farfield_layer(solids farfield_impostor farfield_material)
farfield_cold_sources(houses.cpp masonry.cpp obstacles.cpp solids.cpp)
