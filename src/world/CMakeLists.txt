farfield_layer(world farfield_core)
