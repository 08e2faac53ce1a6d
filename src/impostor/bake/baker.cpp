#include "impostor/bake/baker.h"

#include <algorithm>

#include "impostor/bake/occlusion.h"
#include "impostor/bake/spread.h"
#include "impostor/bake/survey.h"
#include "impostor/bake/views.h"
#include "impostor/bake/views.layout.h"

namespace farfield::impostor {
namespace {

constexpr int kMaxSamplesPerTileSide = 2048;

/// The three maps, and the sample normals of fitSpreads.
std::array<gpu::Texture, 4> drawMaps(gpu::Commands& commands, const GpuModel& model, const BakeOptions& options,
                                     const Sphere& frame) {
  const auto create = [&](int tilePixels) {
    return commands.device().createTexture({.label = "baked map",
                                            .size = uvec2(options.grid.cells() * tilePixels),
                                            .usage = WGPUTextureUsage_StorageBinding});
  };
  const int side = options.tilePixels;
  std::array maps{create(side), create(side), create(side), create(side / 2)};
  std::vector<ViewAxes> views(size_t(options.grid.tileCount()));
  for (size_t tile = 0; tile < views.size(); ++tile)
    views[tile] = ViewAxes::from(tileDirection(options.grid, int(tile)));
  const wgsl::BakeResolve resolve{uint32_t(options.tilePixels),
                                  uint32_t(std::min(options.samples, kMaxSamplesPerTileSide / options.tilePixels)),
                                  uint32_t(options.grid.cells().x)};
  ViewBatches batches(commands.device(), views, frame, resolve.tilePixels * resolve.samples, true);
  gpu::Scope scope(&batches.scope());
  scope.set("bakeResolve", commands.uniform(resolve));
  scope.set("bakedColor", maps[0])
      .set("bakedNormal", maps[1])
      .set("bakedShape", maps[2])
      .set("bakedSampleNormals", maps[3]);
  for (uint32_t first = 0; first < views.size();) {
    const uint32_t count = batches.draw(commands, model, first);
    commands.compute("impostor resolve")
        .dispatchPixels({"impostor/bake/resolve.wgsl", "resolve"}, scope, uvec2(resolve.tilePixels), count);
    first += count;
  }
  return maps;
}

Result<Baked> finish(Baked baked, const Image& sampleNormals) {
  if (std::ranges::none_of(baked.maps.color.pixels, [](Rgba texel) { return texel.a > 0; })) {
    return fail("nothing of the model can be seen: its triangles have no area, or its materials are fully transparent");
  }
  survey(baked.maps, baked.atlas);
  fitSpreads(baked.maps, sampleNormals, baked.atlas);
  pad(baked.maps);
  return baked;
}

/// Collects the maps, whose reads may finish in any order.
struct Collector {
  Baked baked;
  std::function<void(Result<Baked>)> done;
  Image sampleNormals;
  int awaited = 4;

  void receive(Image& map, uvec2 size, const Result<Bytes>& bytes) {
    if (awaited == 0) return;
    if (!bytes) {
      awaited = 0;
      return done(bytes.error());
    }
    map.size = size;
    map.pixels = gpu::valuesOf<Rgba>(*bytes);
    if (--awaited == 0) done(finish(std::move(baked), sampleNormals));
  }
};

}  // namespace

Status BakeOptions::check() const {
  if (samples < 1 || samples > 8) return fail("a texel takes 1 to 8 samples a side, not ", samples);
  return grid.check(tilePixels);
}

void bake(gpu::Device& device, const world::Model& model, const GpuModel& onGpu, const BakeOptions& options,
          const std::function<void(Result<Baked>)>& done) {
  if (const Status valid = options.check(); !valid) return done(valid.error());
  const auto positions = usedPositions(model);
  if (!positions) return done(positions.error());
  const Sphere bounds = smallSphereAround(*positions);
  const auto pixels = float(options.tilePixels);
  const Sphere frame = options.frame.value_or(Sphere{bounds.centre, bounds.radius * pixels / (pixels - 2)});

  gpu::Commands commands(device);
  bakeOcclusion(commands, onGpu, bounds);
  const std::array textures = drawMaps(commands, onGpu, options, frame);
  const auto collector = std::make_shared<Collector>(
      Collector{{{.grid = options.grid, .centre = frame.centre, .radius = frame.radius}, {options.tilePixels}}, done});
  AtlasMaps& maps = collector->baked.maps;
  const std::array images{&maps.color, &maps.normal, &maps.shape, &collector->sampleNormals};
  for (size_t i = 0; i < images.size(); ++i) {
    commands.read(textures[i], {}, [collector, image = images[i], size = textures[i].size](const Result<Bytes>& bytes) {
      collector->receive(*image, size, bytes);
    });
  }
}

}  // namespace farfield::impostor
