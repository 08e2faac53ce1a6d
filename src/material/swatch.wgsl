// One repeat of the first layer, level and centred on the origin: a quad, or with SWATCH_MESH a displaced grid.
#include "lighting/shading.wgsl"
#include "material/ground_material.wgsl"

// The number of cells along each side.
var<uniform> swatchCells: u32;

struct SwatchVertex {
  @builtin(position) clip: vec4f,
  @location(0) position: vec3f,
}

const kSwatchUp = vec3f(0.0, 1.0, 0.0);

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> SwatchVertex {
  let layer = &groundLayers.layers[0];
  let uv = vec2f(vec2u(index % (swatchCells + 1u), index / (swatchCells + 1u))) / f32(swatchCells);
  let metres = (uv - 0.5) / (*layer).repeatsPerMetre;
  var position = vec3f(metres.x, 0.0, metres.y) - view.eye;
#if SWATCH_MESH
  let height = textureSampleLevel(groundShapes, reliefSampler, uv, 0u, (*layer).finestMip).r;
  position.y += (height - (*layer).datum) * (*layer).relief * reliefFade(groundSight(position, kSwatchUp), 0u);
#endif
  return SwatchVertex(view.clipFromWorld * vec4f(position, 1.0), position);
}

@fragment
fn fragmentColor(point: SwatchVertex) -> @location(0) vec4f {
  let lots = vec3f(pixelLots(vec2u(point.clip.xy)).x, 0.5, 0.5);
  let mixed = groundMixAt(point.position.xz, GroundPoint(0.0, kSwatchUp), 0.0);
  let material = layeredGround(groundSight(point.position, kSwatchUp), mixed, Paved(), sceneLight.toSun, lots);
  let radiance = shade(material.surface, -normalize(point.position), vec2f(material.sunlight, 1.0));
  return vec4f(srgbFromLinear(toneMapped(radiance)), 1.0);
}

// The uv that a pixel shows, and the reads that it took to find.
@fragment
fn fragmentHit(point: SwatchVertex) -> @location(0) vec4f {
  let sight = groundSight(point.position, kSwatchUp);
  let projected = projectedPoint(sight, 0u, 0u);
  let ray = reliefRayOf(sight, projected, groundMip(repeatsInFootprint(sight, 0u), groundLayers.layers[0].finestMip));
  let found = traceRelief(ray);
  return vec4f(vec2f(projected.repeat) + reliefUv(ray, found.depth), f32(found.reads), 1.0);
}
