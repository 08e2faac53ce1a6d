// All props of a tile that are too small for their meshes, each as the nearest tile of its impostor.
#include "impostor/atlas.wgsl"
#include "solids/prop.wgsl"

var<uniform> propCards: PropCards;

struct PropCard {
  @builtin(position) clip: vec4f,
  @location(0) uv: vec2f,
  @location(1) @interpolate(flat) instance: u32,
  // The mip, the radius in metres, and the tile's finish.
  @location(2) @interpolate(flat) reading: vec4f,
  @location(3) @interpolate(flat) mirror: vec3f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) instance: u32) -> PropCard {
  var card = PropCard();
  let prop = props[instance];
  let model = prop.model - propCards.firstModel;
  if model >= kModelsPerSet { return card; }
  var origin = propCards.origin + originOfProp(prop);
  origin.y -= curvatureDrop(origin.xz);
  let pixels = prop.radius * view.focal / length(origin);
  // The mesh, which the CPU chooses, has come by then.
  if pixels > 1.001 * propCards.meshPixels[model / 4u][model % 4u] || pixels < 0.5 * view.pixelError { return card; }

  let axes = axesOfProp(prop);
  let centre = origin + axes * atlases.species[model].centre;
  let toEye = normalize(-centre * cofactorsOfProp(prop));
  let tile = impostorTile(model, toEye, length(centre) * view.detail / (view.focal * abs(prop.scale)));
  let point = select(tile.bounds.xy, tile.bounds.zw, (vec2u(index) & vec2u(1u, 2u)) != vec2u());
  return PropCard(view.clipFromWorld * vec4f(centre + axes * (tile.right * point.x + tile.up * point.y), 1.0),
                  tile.uv + point * tile.uvPerMetre, instance,
                  vec4f(tile.mip, atlases.species[model].radius * abs(prop.scale), tile.finish), tile.mirror);
}

struct CardPixel {
  @location(0) words: vec2u,
  @builtin(frag_depth) depth: f32,
}

@fragment
fn fragment(in: PropCard) -> CardPixel {
  let mip = in.reading.x;
  let color = impostorColor(in.uv, mip);
  let lot = fract(dither(vec2u(in.clip.xy)) + 0.618034 * f32(in.instance & 255u));
  if color.a <= select(0.02 + 0.96 * lot, 0.5, view.noiseSeed == 0u) {
    discard;
    return CardPixel();
  }
  var surface = impostorSurface(color, in.uv, mip, in.reading.zw, in.mirror);
  surface.normal = length(surface.normal) * normalize(cofactorsOfProp(props[in.instance]) * surface.normal + 1e-9);
  let along = view.nearPlane / in.clip.z;
  let nearer = (2.0 * textureSampleLevel(atlasShapes, atlasSampler, in.uv, mip).x - 1.0) * in.reading.y;
  return CardPixel(packSurface(surface, select(kSolidKind, kFoliageKind, surface.translucency > 0.05)),
                   view.nearPlane / max(along - nearer * along / length(positionAt(in.clip.xy, in.clip.z)), 0.5 * along));
}
