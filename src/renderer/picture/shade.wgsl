#include "lighting/water/water.wgsl"
#include "material/ground_material.wgsl"
#include "renderer/picture/occlusion.wgsl"
#include "renderer/picture/radiance.wgsl"

var sceneDepth: texture_depth_2d;
var sceneSurfaces: texture_2d<u32>;
var probe: texture_storage_2d<rgba32float, write>;

// The radiance that leaves the ground, or the tree that the surface buffer holds in `words`.
fn solidRadiance(pixel: vec2u, position: vec3f, ground: GroundPoint, words: vec2u) -> vec3f {
  let onTree = words.y != 0u;
  var reaching = lightReaching(pixel, position, onTree);
  var surface: Surface;
  if onTree {
    surface = unpackSurface(words);
  } else {
    var toSun = vec3f();
#if SHADOWS
    if reaching.x > 0.0 { toSun = sceneLight.toSun; }
#endif
    let material = groundMaterial(pixel, position, ground, toSun);
    surface = material.surface;
    reaching.x *= material.sunlight;
#if TERRAIN_DEBUG
    surface.albedo = terrainDebugColor(surface.albedo, position, length(position) / view.focal);
#endif
  }
  return shade(surface, -normalize(position), reaching);
}

// How much of a drawn position gives way to the backdrop at the world's edge.
fn lostInMist(position: vec3f) -> f32 {
#if EDGE_MIST
  return edgeMist(position, distanceInsideWorld(position.xz));
#else
  return 0.0;
#endif
}

@compute @workgroup_size(8, 8)
fn shadePixel(@builtin(global_invocation_id) id: vec3u) {
  let pixel = id.xy;
  if any(pixel >= view.size) { return; }
  let depth = textureLoad(sceneDepth, pixel, 0);
  let ray = pixelRay(vec2f(pixel) + 0.5);
  let along = view.nearPlane / max(depth, 1e-12);
  let position = ray * along;
  var words = vec2u();
#if SURFACES
  words = textureLoad(sceneSurfaces, pixel, 0).xy;
#endif
  let onGround = words.y == 0u && depth > 0.0;
  var ground = GroundPoint();
  if onGround { ground = GroundPoint(altitudeOf(position), groundNormal(position.xz, length(position) / view.focal)); }
  let canopy = canopyAt(pixel, onGround, position, ground);
  let canopyLeads = canopy.coverage > select(0.0, 0.5, depth > 0.0);

  // The pixel is shared between the canopy, what the depth buffer holds, and the backdrop.
  var shares = vec2f();
  if canopy.coverage > 0.0 { shares.x = canopy.coverage * (1.0 - lostInMist(canopy.position)); }
  if depth > 0.0 { shares.y = (1.0 - canopy.coverage) * (1.0 - lostInMist(position)); }
  let open = 1.0 - shares.x - shares.y;

  var radiance = vec3f();
  if open < 1.0 {
    let haze = hazeBefore(pixel, select(position, canopy.position, canopyLeads));
    if shares.y > 0.0 {
      radiance = shares.y * mix(haze, solidRadiance(pixel, position, ground, words), clarityAt(position));
    }
    if shares.x > 0.0 {
      let crowns = shade(canopy.surface, -normalize(ray), lightReaching(pixel, canopy.position, true));
      radiance += shares.x * mix(haze, crowns, clarityAt(canopy.position));
    }
  }
  if open > 1e-4 {
    radiance += open * backdrop(normalize(ray), 1.0 / view.focal);
#if !PLAIN_SKY
    if depth == 0.0 { radiance += open * sunGlare(normalize(ray)); }
#endif
  }
  let canopyAlong = dot(canopy.position, view.forward);
  storeRadiance(pixel, radiance, select(along, canopyAlong, canopy.coverage > 0.5));

#if PROBE
  let trees = select(vec2f(canopy.coverage, canopyAlong), vec2f(1.0, along), words.y != 0u);
  var wet = false;
#if WATER
  wet = waterCrossing(ray) < select(kNever, along, depth > 0.0);
#endif
  textureStore(probe, pixel, vec4f(select(0.0, along, depth > 0.0), trees, f32(wet)));
#endif
}
