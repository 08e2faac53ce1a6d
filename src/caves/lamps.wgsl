// Point lights. They exist only with the flag CAVES.
#include "caves/lamps.layout.wgsl"
#include "caves/wall_surface.wgsl"

var<uniform> lamps: Lamps;

// The radiance that they add to a surface at a drawn position. Its twin is in lamps.h.
fn lamplightOn(surface: Surface, position: vec3f) -> vec3f {
  var irradiance = vec3f();
  for (var i = 0u; i < lamps.count; i++) {
    let way = lamps.places[i].xyz - position;
    let square = dot(way, way) + 1e-6;
    let fade = saturate(1.0 - square * lamps.places[i].w);
    let cosine = dot(surface.normal, way) * inverseSqrt(square);
    irradiance += lamps.intensities[i].rgb * (max(cosine, -cosine * surface.translucency) * fade * fade / (square + kLampSize));
  }
  return surface.albedo * irradiance * (kLampIrradiance / kPi);
}
