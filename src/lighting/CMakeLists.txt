farfield_layer(lighting farfield_terrain)
farfield_cold_sources(gpu_light.cpp lighting.cpp settings.cpp shadow/cascades.cpp shadow/horizon_maps.cpp
  sky/moving_light.cpp sky/noise_texture.cpp sky/weather.cpp)
