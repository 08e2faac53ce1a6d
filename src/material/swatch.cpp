#include "material/swatch.h"

namespace farfield::material {
namespace {

world::GroundLayer asSwatch(world::GroundLayer layer, int side) {
  layer.paving = true;
  layer.variation = 0;
  layer.maps = {{.size = side}};
  return layer;
}

}  // namespace

Swatch::Swatch(gpu::Device& device, world::GroundLayer layer, const world::GroundMaps& maps)
    : device_(device), layers_(device, std::array{asSwatch(std::move(layer), maps.color.size.x)}) {
  gpu::Commands commands(device);
  layers_.makeRoom(commands, maps.color.size.x);
  layers_.store(commands, 0, StoredMaps::upload(device, maps));
}

const gpu::Buffer& Swatch::gridIndices(uint32_t cells) {
  gpu::Buffer& buffer = grids_[cells];
  if (buffer) return buffer;
  std::vector<uint32_t> indices;
  for (uint32_t cell = 0; cell < cells * cells; ++cell) {
    const uint32_t above = cell + cell / cells, below = above + cells + 1;
    indices.insert(indices.end(), {above, below, above + 1, above + 1, below, below + 1});
  }
  return buffer = device_.createBuffer("swatch grid", indices, WGPUBufferUsage_Index);
}

void Swatch::draw(gpu::Frame& frame, gpu::RenderPass& pass, const gpu::Scope& light, const SwatchStyle& style) {
  const bool mesh = style.meshCells > 0;
  const uint32_t cells = std::max(style.meshCells, 1U);
  Settings settings = style.settings;
  settings.selfShadows &= mesh || settings.parallax != Parallax::Flat;
  if (mesh) settings.parallax = Parallax::Flat;
  const gpu::Scope layers = layers_.scope(frame, settings);
  gpu::Scope scope{&frame.scope, &light, &layers};
  scope.set("swatchCells", frame.commands.uniform(uvec4(cells))).define("SWATCH_MESH", mesh);
  scope.define("NEAR_GROUND")
      .define("BLEND_BY_HEIGHT", false)
      .define("GROUND_DRAPE", false)
      .define("EDITS", false)
      .define("ROADS", false);
  pass.use({.file = "material/swatch.wgsl", .fragment = style.hits ? "fragmentHit" : "fragmentColor"}, scope);
  pass.setIndices(gridIndices(cells), WGPUIndexFormat_Uint32);
  pass.drawIndexed(6 * cells * cells);
}

}  // namespace farfield::material
