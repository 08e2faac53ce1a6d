// Finds the surface that a pixel of the depth buffer shows, and lights it.
#include "forest/canopy/canopy.wgsl"
#include "forest/card_record.wgsl"
#include "material/ground_material.wgsl"
#include "renderer/shading/contact.wgsl"
#include "renderer/shading/finishes.wgsl"
#include "renderer/shading/light.wgsl"
#include "renderer/shading/shelter.wgsl"

struct Solid {
  // The distance along the view axis, or kNever.
  along: f32,
  position: vec3f,
  range: f32,
  words: vec2u,
  // The share of the light that what stands close by leaves to it.
  open: f32,
  // Zero unless this is the ground.
  groundNormal: vec3f,
  // The pixel shows trees that rise from this ground, and not the ground.
  fringe: bool,
}

#if FOREST
// The canopy lies on the ground, which would leave far ridges bare. So a pixel looks below itself for a wooded one, and
// gives the point there whose trees it shows, or its own.
fn fringeSource(point: vec2f, depth: f32, lots: vec3f) -> vec2f {
  let rows = ceil(canopyLook.fringeRows * vec3f(1.0, 2.0, 3.0) / 3.0);
  let lowest = depthAt(point + vec2f(0.0, rows.z));
  if lowest <= 1.25 * depth || lowest * canopyLook.reaches.x > 1.6 * view.nearPlane { return point; }
  let higher = vec2f(depthAt(point + vec2f(0.0, rows.x)), depthAt(point + vec2f(0.0, rows.y)));
  let found = select(select(vec2f(rows.z, lowest), vec2f(rows.y, higher.y), higher.y > 1.25 * depth), vec2f(rows.x, higher.x), higher.x > 1.25 * depth);
  let source = point + vec2f(0.0, found.x);
  let position = positionAt(source, found.y);
  let range = length(position);
  let woods = woodsAt(position, lots.x);
  // Tops are sparser than the crowns under them.
  let room = 1.0 - (found.x - 0.7) * range * range / (woods.height * length(position.xz) * view.focal + 1e-6);
  return select(point, source, lots.z < 3.0 * canopyArea(woods, range) * room && lots.y < 2.0 * room);
}
#endif

fn solidAt(point: vec2f, lots: vec3f) -> Solid {
  var solid = Solid();
  solid.open = 1.0;
  var depth = textureLoad(sceneDepth, vec2u(point), 0);
  var source = point;
  solid.words = surfaceWordsAt(vec2u(point));
#if FRINGES
  if surfaceKind(solid.words) == kGroundKind {
    source = fringeSource(point, depth, lots);
    solid.fringe = source.y != point.y;
    if solid.fringe { depth = depthAt(source); }
  }
#endif
  solid.along = alongOfDepth(depth);
  if depth == 0.0 { return solid; }
  solid.position = pixelRay(source) * solid.along;
  solid.range = length(solid.position);
  if surfaceKind(solid.words) == kGroundKind { solid.groundNormal = groundNormal(solid.position.xz, solid.range * view.detail / view.focal); }
#if CONTACT_SHADOWS
  let kind = surfaceKind(solid.words);
  if kind <= kSolidKind {
    var normal = select(solid.groundNormal, vec3f(0.0, 1.0, 0.0), kind == kCoverKind);
    if kind == kSolidKind { normal = unpackSurface(solid.words).normal; }
    solid.open = openToContact(point, solid.position, normal, lots);
  }
#endif
  return solid;
}

struct Lit {
  radiance: vec3f,
  // The share of the pixel that trees cover.
  trees: f32,
  // How far along the view axis the point that shows lies behind a card.
  behind: f32,
}

// What stands on the ground, and the drawn position of the point that shows.
fn objectAt(solid: Solid, toEye: vec3f, position: ptr<function, vec3f>) -> Surface {
#if FOREST
  if surfaceKind(solid.words) == kCardKind {
    let texel = unpackCard(solid.words, toEye);
    *position += toEye * min(texel.nearer, 0.5 * solid.range);
    return texel.surface;
  }
#endif
  return unpackSurface(solid.words);
}

fn litSolid(solid: Solid, around: Surroundings, lots: vec3f) -> Lit {
  let kind = surfaceKind(solid.words);
  let toEye = solid.position * (-1.0 / solid.range);
  var position = solid.position;
  var surface = Surface();
  if kind != kGroundKind { surface = objectAt(solid, toEye, &position); }

#if SEASONS
  if kind > kCoverKind && kind < kMetalKind && !(kind == kSolidKind && isUnderground(position)) {
    surface = snowedOn(surface, altitudeOf(position));
  }
#endif
  var lit = Lit(vec3f(), f32(kind > kCoverKind), dot(position - solid.position, view.forward));
  var woods = Woods();
  var open = 1.0;
#if FOREST
  woods = woodsAt(position, lots.x);
#if FAR_BAND
  if kind == kGroundKind && solid.range > canopyStart() {
    var canopy = canopyOver(position, solid.range, solid.groundNormal, woods, lots);
#if SEASONS
    canopy.surface = snowedOn(canopy.surface, altitudeOf(position));
#endif
    if canopy.coverage > 0.0 {
      // Ground that hardly shows is not worth working out.
      lit.trees = select(canopy.coverage, 1.0, solid.fringe || canopy.coverage > 0.96);
      let sun = sunOverLand(around, canopy.height) * sunInCrown(around, canopy.surface);
      lit.radiance = lit.trees * shade(canopy.surface, toEye, lightInWoods(around, woods, canopy.height) * vec2f(sun, 1.0));
      open = 1.0 - lit.trees;
      if open == 0.0 { return lit; }
    }
  }
#endif
#endif

  var reaching = lightReaching(around, woods, position, solid.range, kind, lots);
#if FINISHES
  if kind >= kMetalKind { lit.radiance = takeFinish(solid.words, &surface, toEye, reaching); }
#endif
  var normal = solid.groundNormal;
  var lining = vec4f(-1.0);
#if CAVES
  // What caves need is worked out as late as can be, so that it takes no registers from all other pixels.
  if isWall(solid.words) {
    let wall = unpackWall(solid.words);
    normal = wall.normal;
    lining = vec4f(wall.color, f32(wall.layer) + 0.5 - 0.5 * smoothstep(0.3, 0.8, wall.daylight));
  }
#endif
  if kind == kGroundKind || lining.w >= 0.0 {
    var toSun = vec3f();
#if SHADOWS
    if reaching.x > 0.0 { toSun = sceneLight.toSun; }
#endif
    let material = groundMaterial(position, normal, lining, toSun, lots);
    surface = material.surface;
    reaching.x *= material.sunlight;
#if TERRAIN_DEBUG
    surface.albedo = terrainDebugColor(surface.albedo, position, solid.range / view.focal);
#endif
  } else if kind >= kFoliageKind {
    reaching.x *= sunInCrown(around, surface);
  }
  surface.occlusion *= solid.open;
  reaching.x *= 0.5 + 0.5 * solid.open;
#if CAVES
  if solid.range >= lamps.nearest {
    let sheltered = shelterOf(solid.words, surface.normal, position, lots.yz);
    reaching.x *= sheltered.x;
    surface.occlusion *= sheltered.y;
    if kind == kMetalKind { lit.radiance *= sheltered.y; }
    lit.radiance += open * lamplightOn(surface, position, lots.yz);
    if isWall(solid.words) { lit.trees = 0.0; }
  }
#endif
  lit.radiance += open * shade(surface, toEye, reaching);
  return lit;
}
