#include "lighting/water/water.wgsl"
#include "material/ground_material.wgsl"
#include "renderer/picture/occlusion.wgsl"
#include "renderer/picture/radiance.wgsl"

// Shades each pixel once: the trees that cover part of it, and behind them the ground, a mesh, water or the backdrop.

var sceneDepth: texture_depth_2d;
var sceneSurfaces: texture_2d<u32>;
var probe: texture_storage_2d<rgba32float, write>;

// What the depth and surface buffers hold for a pixel.
struct Solid {
  // The distance along the view axis, or kNever.
  along: f32,
  position: vec3f,
  // A packed Surface, unless this is the ground.
  words: vec2u,
  onGround: bool,
  ground: GroundPoint,
}

fn solidAt(pixel: vec2u, ray: vec3f) -> Solid {
  let depth = textureLoad(sceneDepth, pixel, 0);
  var solid = Solid(kNever, vec3f(), vec2u(), false, GroundPoint());
  if depth == 0.0 { return solid; }
  solid.along = view.nearPlane / depth;
  solid.position = ray * solid.along;
#if SURFACES
  solid.words = textureLoad(sceneSurfaces, pixel, 0).xy;
#endif
  solid.onGround = solid.words.y == 0u;
  if solid.onGround {
    let footprint = length(solid.position) / view.focal;
    solid.ground = GroundPoint(altitudeOf(solid.position), groundNormal(solid.position.xz, footprint));
  }
  return solid;
}

fn solidRadiance(pixel: vec2u, solid: Solid) -> vec3f {
  var reaching = lightReaching(pixel, solid.position, !solid.onGround, solid.position);
  var surface: Surface;
  if solid.onGround {
    var toSun = vec3f();
#if SHADOWS
    if reaching.x > 0.0 { toSun = sceneLight.toSun; }
#endif
    let material = groundMaterial(pixel, solid.position, solid.ground, toSun);
    surface = material.surface;
    reaching.x *= material.sunlight;
#if TERRAIN_DEBUG
    surface.albedo = terrainDebugColor(surface.albedo, solid.position, length(solid.position) / view.focal);
#endif
  } else {
    surface = selfShaded(unpackSurface(solid.words), solid.position);
  }
  return shade(surface, -normalize(solid.position), reaching);
}

// What is behind the trees: a solid, or water over one.
struct Base {
  along: f32,
  flooded: bool,
  // The share of the solid's light that comes up through the water.
  throughWater: vec3f,
}

// From outside the world, a ray can pass under its rim.
fn isUnderLand(position: vec3f) -> bool {
  let ground = groundAltitude(position.xz, length(position) / view.focal);
  return distanceInsideWorld(position.xz) > 0.0 && ground > altitudeOf(position);
}

fn baseOver(solid: Solid, ray: vec3f) -> Base {
#if WATER
  let crossing = waterCrossing(ray);
  if weather.overWater > 0.0 && crossing < solid.along {
    var throughWater = vec3f();
    if solid.along < kNever {
      let depth = altitudeOf(ray * crossing) - altitudeOf(solid.position);
      throughWater = bedVisibility(depth, solid.ground.normal, normalize(ray));
    } else if isUnderLand(ray * crossing) {
      return Base(kNever, false, vec3f(1.0));
    }
    return Base(crossing, true, throughWater);
  }
#endif
  return Base(solid.along, false, vec3f(1.0));
}

fn baseRadiance(pixel: vec2u, ray: vec3f, base: Base, solid: Solid) -> vec3f {
  var radiance = vec3f();
  if base.throughWater.b > 0.004 { radiance = solidRadiance(pixel, solid); }
  if base.flooded { return risingFromWater(radiance, base.throughWater, normalize(ray), sunOnWater(ray * base.along)); }
  return radiance;
}

// The share of a drawn position that does not give way to the backdrop at the world's edge.
fn clearOfMist(position: vec3f) -> f32 {
#if EDGE_MIST
  return 1.0 - edgeMist(position, distanceInsideWorld(position.xz));
#else
  return 1.0;
#endif
}

fn backdropRadiance(direction: vec3f, sunShows: bool) -> vec3f {
  var radiance = backdrop(direction, 1.0 / view.focal);
#if !PLAIN_SKY
  if sunShows { radiance += sunGlare(direction); }
#endif
  return radiance;
}

@compute @workgroup_size(8, 8)
fn shadePixel(@builtin(global_invocation_id) id: vec3u) {
  let pixel = id.xy;
  if any(pixel >= view.size) { return; }
  let ray = pixelRay(vec2f(pixel) + 0.5);
  let solid = solidAt(pixel, ray);
  let base = baseOver(solid, ray);
  let hasBase = base.along < kNever;
  let position = select(vec3f(), ray * base.along, hasBase);
  var canopy = canopyAt(pixel);
  let canopyAlong = dot(canopy.position, view.forward);
  if base.flooded && canopyAlong > base.along { canopy.coverage = 0.0; }

  // The pixel is shared between the canopy (x), the base (y) and the backdrop.
  var shares = vec2f();
  if hasBase { shares = vec2f(canopy.coverage, 1.0 - canopy.coverage) * clearOfMist(position); }
  if shares.x < canopy.coverage { shares.x = max(shares.x, canopy.coverage * clearOfMist(canopy.position)); }
  let open = 1.0 - shares.x - shares.y;

  var radiance = vec3f();
  if open < 1.0 {
    let haze = hazeBefore(pixel, select(canopy.position, position, hasBase));
    if shares.y > 0.0 { radiance = shares.y * mix(haze, baseRadiance(pixel, ray, base, solid), clarityAt(position)); }
    if shares.x > 0.0 {
      let crowns = shade(canopy.surface, -normalize(ray), lightReaching(pixel, canopy.position, true, solid.position));
      radiance += shares.x * mix(haze, crowns, clarityAt(canopy.position));
    }
  }
  if open > 1e-4 { radiance += open * backdropRadiance(normalize(ray), !hasBase); }
  var along = select(base.along, canopyAlong, canopy.coverage > 0.4);
#if WATER
  // See reflectPixel.
  let waterShare = shares.y * wetness(base.throughWater);
  if waterShare > 0.0 { along = -waterShare * kStoredDistanceUnit; }
#endif
  storeRadiance(pixel, radiance, along);

#if PROBE
  var trees = vec2f(canopy.coverage, canopyAlong);
  if solid.words.y != 0u { trees = vec2f(1.0, solid.along); }
  textureStore(probe, pixel, vec4f(select(0.0, solid.along, solid.along < kNever), trees, f32(base.flooded)));
#endif
}
