// Shades each pixel once: a solid and the air before it, or the backdrop. The depth test shares the picture out between
// two variants of this: the near band has relief and shadow maps, and the far one the sky. Water is laid over it later.
#include "renderer/picture/display.wgsl"
#include "renderer/picture/history.wgsl"
#include "renderer/shading/radiance.wgsl"
#include "renderer/shading/solid.wgsl"
#include "renderer/shading/veil.wgsl"
#include "renderer/shading/water/tiles.wgsl"

@vertex
fn band(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
  return coveringCorner(index, shading.bandDepth);
}

@fragment
fn shadePixel(@builtin(position) at: vec4f) -> Shaded {
#if RESTS
  let depth = textureLoad(sceneDepth, vec2u(at.xy), 0);
  if depth > 0.0 {
    let rested = restingColor(at.xy, view.nearPlane / depth);
    if rested.a > 0.0 { return Shaded(vec4f(rested.rgb, -storedDistance(view.nearPlane / depth))); }
  }
#endif
  let lots = pixelLots(vec2u(at.xy));
  let solid = solidAt(at.xy, lots);
  var lit = Lit();
  if solid.along < kNever {
#if WET_TILES
#if !PROBE
    if isHiddenBed(at.xy, solid.position) { return Shaded(storedRadiance(vec3f(), solid.along)); }
#endif
#endif
    // In this order the far band is a tenth faster.
    var veil = veilAt(at.xy, solid.position);
    lit = litSolid(solid, surroundingsAt(solid.position, solid.range, lots.x), lots);
#if CAVES
    // No daylight falls on the air in a cave.
    if lamps.enclosed > 0.0 && (isWall(solid.words) || isUnderground(solid.position)) { veil.own *= 1.0 - lamps.enclosed; }
#endif
    lit.radiance = veil.own + veil.clarity * lit.radiance;
  } else {
    lit.radiance = backdropAt(at.xy);
#if !PLAIN_SKY
    let veil = veilOfSky(at.xy);
    lit.radiance = veil.own + veil.clarity * (lit.radiance + sunGlare(normalize(pixelRay(at.xy))));
#endif
  }

  var out: Shaded;
#if TO_DISPLAY
  out.color = displayColor(lit.radiance, at.xy);
#else
  out.color = storedRadiance(lit.radiance, solid.along + lit.behind);
#endif
#if PROBE
  let single = solid.fringe || surfaceKind(solid.words) != kGroundKind;
  out.probe = vec4f(select(0.0, solid.along, solid.along < kNever), lit.trees, f32(single), 0.0);
#endif
  return out;
}
