#include "impostor/bake/baker.h"

#include <algorithm>
#include <cstring>

#include "impostor/bake/occlusion.h"
#include "impostor/bake/silhouettes.h"
#include "impostor/bake/solidity.h"
#include "impostor/bake/spread.h"
#include "impostor/bake/views.h"
#include "impostor/bake/views.layout.h"

namespace farfield::impostor {
namespace {

constexpr int kMaxSamplesPerTileSide = 2048;

/// Views are rolled by atan(1 / side), so that each texel holds side * side + 1 samples, of which no two share a row
/// or a column. An upright grid would give a trunk's edge only `side` steps of coverage.
struct SampleLattice {
  int side, tilePixels;

  [[nodiscard]] float count() const { return float(side * side + 1); }
  [[nodiscard]] float samplesAcrossTile() const { return float(tilePixels) * std::sqrt(count()); }
  /// Even, and with room for the shift.
  [[nodiscard]] int viewPixels() const { return 2 * int(samplesAcrossTile() / 2) + 4; }
  [[nodiscard]] float widening() const { return float(viewPixels()) / samplesAcrossTile(); }
  /// Centres the samples in their texel.
  [[nodiscard]] vec2 shift() const { return 0.5f - vec2(side + 1, side - 1) / (2 * count()); }
  [[nodiscard]] ViewAxes rolled(const ViewAxes& view) const {
    return {glm::normalize(float(side) * view.right - view.up), glm::normalize(float(side) * view.up + view.right),
            view.toEye};
  }
};

/// The three maps, and the sample normals of fitSpreads.
std::array<gpu::Texture, 4> drawMaps(gpu::Device& device, const GpuModel& model, const BakeOptions& options,
                                     const Sphere& frame) {
  const auto create = [&](int tilePixels) {
    return device.createTexture({.label = "baked map",
                                 .size = uvec2(options.grid.cells() * tilePixels),
                                 .usage = WGPUTextureUsage_StorageBinding});
  };
  const int side = options.tilePixels;
  std::array maps{create(side), create(side), create(side), create(side / 2)};
  const SampleLattice lattice{std::min(options.samples, kMaxSamplesPerTileSide / side), side};
  std::vector<ViewAxes> views(size_t(options.grid.tileCount()));
  for (size_t tile = 0; tile < views.size(); ++tile)
    views[tile] = lattice.rolled(ViewAxes::from(tileDirection(options.grid, int(tile))));
  ViewBatches batches(device, views, {frame.centre, frame.radius * lattice.widening()}, uint32_t(lattice.viewPixels()),
                      true, lattice.shift());
  gpu::Commands commands(device);
  gpu::Scope scope = batches.scope();
  scope.set("bakeResolve", commands.uniform(wgsl::BakeResolve{side, lattice.side, lattice.viewPixels(),
                                                              lattice.widening(), uint32_t(options.grid.cells().x)}));
  scope.set("bakedColor", maps[0])
      .set("bakedNormal", maps[1])
      .set("bakedShape", maps[2])
      .set("bakedSampleNormals", maps[3]);
  for (uint32_t first = 0; first < views.size();) {
    const uint32_t count = batches.draw(commands, model, first);
    commands.compute("impostor resolve")
        .dispatchPixels({"impostor/bake/resolve.wgsl", "resolve"}, scope, uvec2(uint32_t(side)), count);
    first += count;
  }
  return maps;
}

/// Collects the maps, whose bands may arrive in any order.
struct Collector {
  Baked baked;
  ForEach forEach;
  std::function<void(Result<Baked>)> done;
  Image sampleNormals;
  size_t awaited = 0;

  [[nodiscard]] Image& map(size_t index) {
    return *std::array{&baked.maps.color, &baked.maps.normal, &baked.maps.shape, &sampleNormals}[index];
  }

  void receive(size_t index, int top, const Result<Bytes>& band) {
    if (awaited == 0) return;
    if (!band) {
      awaited = 0;
      return done(band.error());
    }
    std::memcpy(static_cast<void*>(&map(index).at(0, top)), band->data(), band->size());
    if (--awaited == 0) done(finish());
  }

  Result<Baked> finish() {
    if (std::ranges::none_of(baked.maps.color.pixels, [](Rgba texel) { return texel.a > 0; })) {
      return fail(
          "nothing of the model can be seen: its triangles have no area, or its materials are fully transparent");
    }
    measureSilhouettes(baked.maps, baked.atlas, forEach);
    fitSpreads(baked.maps, sampleNormals, baked.atlas, forEach);
    baked.atlas.solidity = solidityOf(baked.maps, baked.atlas.grid);
    pad(baked.maps, forEach);
    return std::move(baked);
  }
};

/// A row of tiles at a time, since a buffer for a whole map takes longer to allocate than to fill.
void readMaps(gpu::Device& device, std::span<const gpu::Texture> textures,
              const std::shared_ptr<Collector>& collector) {
  collector->forEach(int(textures.size()), [&](int i) { collector->map(size_t(i)) = Image(textures[size_t(i)].size); });
  const auto rows = uint32_t(collector->baked.atlas.grid.cells().y);
  collector->awaited = textures.size() * rows;
  gpu::Commands commands(device);
  for (size_t i = 0; i < textures.size(); ++i) {
    const uvec2 band = textures[i].size / uvec2(1, rows);
    for (uint32_t top = 0; top < textures[i].size.y; top += band.y) {
      commands.read(textures[i], {{0, top}, band},
                    [collector, i, top](const Result<Bytes>& bytes) { collector->receive(i, int(top), bytes); });
    }
  }
}

}  // namespace

Status BakeOptions::check() const {
  if (samples < 1 || samples > 8) return fail("a texel takes 1 to 8 samples a side, not ", samples);
  return grid.check(tilePixels);
}

void bake(gpu::Device& device, const world::Model& model, const GpuModel& onGpu, const BakeOptions& options,
          const std::function<void(Result<Baked>)>& done, ForEach forEach) {
  if (const Status valid = options.check(); !valid) return done(valid.error());
  const auto positions = usedPositions(model);
  if (!positions) return done(positions.error());
  const Sphere bounds = smallSphereAround(*positions);
  const auto pixels = float(options.tilePixels);
  const Sphere frame = options.frame.value_or(Sphere{bounds.centre, bounds.radius * pixels / (pixels - 2)});

  // The GPU draws while the CPU makes room for the result.
  bakeOcclusion(device, onGpu, bounds);
  const std::array textures = drawMaps(device, onGpu, options, frame);
  const Baked blank{{.grid = options.grid, .centre = frame.centre, .radius = frame.radius}, {options.tilePixels}};
  readMaps(device, textures, std::make_shared<Collector>(Collector{blank, forEach, done}));
}

}  // namespace farfield::impostor
