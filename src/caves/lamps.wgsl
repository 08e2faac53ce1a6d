// Point lights, and the daylight that comes in at openings. They exist only with the flag CAVES.
#include "caves/lamps.layout.wgsl"
#include "caves/light_cubes.wgsl"
#include "caves/wall_surface.wgsl"

var<uniform> lamps: Lamps;

// The radiance that they add to a surface at a drawn position. Its twin is in lamps.h.
fn lamplightOn(surface: Surface, position: vec3f, lots: vec2f) -> vec3f {
  var irradiance = vec3f();
  for (var i = 0u; i < lamps.count; i++) {
    let way = lamps.places[i].xyz - position;
    let square = dot(way, way) + 1e-6;
    let fade = saturate(1.0 - square * lamps.places[i].w);
    let cosine = dot(surface.normal, way) * inverseSqrt(square);
    let share = max(cosine, -cosine * surface.translucency) * fade * fade / (square + kLampSize);
    if share > 0.0 {
      irradiance += lamps.intensities[i].rgb * (share * pastWalls(lamps.intensities[i].w, -way, surface.normal, 0.1, lots));
    }
  }
  return surface.albedo * irradiance * (kLampIrradiance / kPi);
}

// The share of the sky's light that comes to a drawn position from the openings whose bits are set. Each is a disc of
// sky. It is tested some way out in the air, and made brighter, which stands in for the light that walls pass on.
fn daylightAt(position: vec3f, normal: vec3f, chosen: vec2u, lots: vec2f) -> f32 {
  const kPassedOn = 3.2;
  var seen = 0.0;
  for (var word = 0u; word < 2u; word++) {
    for (var left = chosen[word]; left != 0u; left &= left - 1u) {
      let i = 32u * word + firstTrailingBit(left);
      let way = lamps.middles[i].xyz - position;
      let square = dot(way, way) + 0.01;
      let fade = saturate(1.0 - square / (kDaylightReach * kDaylightReach));
      if fade == 0.0 { continue; }
      let towards = way * inverseSqrt(square);
      let area = 0.75 * max(dot(lamps.areas[i].xyz, towards), 0.0) + 0.25 * lamps.areas[i].w;
      var open = 0.0;
      for (var out = 0.3; out < 2.0; out += 0.8) { open += pastWalls(lamps.middles[i].w, -way, normal, out, lots) / 3.0; }
      seen += area / (area + 2.0 * kPi * square) * (0.55 + 0.45 * dot(normal, towards)) * fade * fade * open;
    }
  }
  return min(kPassedOn * seen, 1.0);
}
