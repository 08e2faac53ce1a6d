#include "reference/reference.h"

#include <algorithm>
#include <atomic>

#include <tbb/enumerable_thread_specific.h>
#include <tbb/parallel_for.h>

#include "core/hash.h"
#include "core/native/file.h"
#include "reference/trace/sample_tracer.h"
#include "renderer/picture/adaptation.h"

namespace farfield::reference {
namespace {

Result<Soil> soilOf(const stream::SiteFolder& site, const material::Settings& settings) {
  Soil soil{.plainColor = settings.plainColor, .amplitude = settings.amplitude};
  if (settings.ground == material::Ground::Plain) return soil;
  soil.shoreLayers = site.manifest().shoreLayers();
  soil.climate = site.manifest().climate;
  soil.drape.masks = site.manifest().terrain.drape;
  if (site.manifest().layers.empty()) return soil;
  FF_TRY(soil.layers,
         world::GroundSampler::open(site.manifest(), [&](const world::FileRef& file) { return site.read(file); }));
  soil.reach = soil.layers->displacementRange() * soil.amplitude;
  return soil;
}

/// Each half of the samples is a lattice with its own random shift (Cranley and Patterson, 1976). The steps are those
/// of the golden ratio within the pixel, and of Roberts's R3 sequence for the ambient ray. Colour and noise are
/// radiances until `develop`.
TruePixel tracePixel(SampleTracer& tracer, ivec2 pixel, int samplesPerHalf) {
  const vec2 placeStep(1 / float(samplesPerHalf), 0.618034f);
  constexpr vec3 kLotStep(0.8191725f, 0.6710436f, 0.5497005f);
  std::array<vec3, 2> halves{};
  TruePixel sum;
  int hits = 0;
  uint32_t state = hashCell(pixel, 1);
  const auto random = [&] { return unitFromHash(hash(++state)); };
  for (vec3& half : halves) {
    const vec2 placeShift{random(), random()};
    const vec3 lotShift{random(), random(), random()};
    for (int i = 0; i < samplesPerHalf; ++i) {
      const Sample sample = tracer.trace(vec2(pixel) + glm::fract(placeShift + float(i) * placeStep),
                                         glm::fract(lotShift + float(i) * kLotStep));
      half += sample.radiance / float(samplesPerHalf);
      if (sample.kind == Sample::Kind::Sky) continue;
      ++hits;
      sum.vegetation += float(sample.kind == Sample::Kind::Tree);
      sum.water += float(sample.kind == Sample::Kind::Water);
      sum.distance += std::log(float(sample.distance) + 1e-6f);
    }
  }
  return {.color = (halves[0] + halves[1]) / 2.0f,
          .noise = (halves[0] - halves[1]) / 2.0f,
          .vegetation = sum.vegetation / float(2 * samplesPerHalf),
          .water = sum.water / float(2 * samplesPerHalf),
          .distance = hits == 0 ? 0 : std::exp(sum.distance / float(hits))};
}

Truth tracePixels(const Stage& stage, const TraceRequest& request) {
  constexpr int kPatchSide = 16;
  constexpr size_t kBytesForAllThreads = size_t(1500) << 20;
  const size_t budget = kBytesForAllThreads / size_t(tbb::this_task_arena::max_concurrency());
  Truth truth(request.size, {});
  const ivec2 patches = divideRoundingUp(truth.size, ivec2(kPatchSide));
  tbb::enumerable_thread_specific<std::optional<SampleTracer>> tracers;
  std::atomic<int> finished = 0;
  // Column by column, since the rays of a column pass over the same ground.
  tbb::parallel_for(0, patches.x * patches.y, [&](int patch) {
    std::optional<SampleTracer>& tracer = tracers.local();
    const ivec2 first = ivec2(patch / patches.y, patch % patches.y) * kPatchSide;
    const ivec2 end = glm::min(first + kPatchSide, truth.size);
    for (int x = first.x; x < end.x; ++x) {
      for (int y = first.y; y < end.y; ++y) {
        if (!tracer || tracer->bytes() > budget) tracer.emplace(stage);
        truth.at(x, y) = tracePixel(*tracer, {x, y}, divideRoundingUp(request.samples, 2));
      }
    }
    request.progress.step("Ray tracing", double(++finished) / (patches.x * patches.y));
  });
  return truth;
}

void develop(Truth& truth, const lighting::Light& light, bool adapts) {
  Raster<vec3> radiances(truth.size);
  std::ranges::transform(truth.pixels, radiances.pixels.begin(), &TruePixel::color);
  const float gain = adapts && light.kind != lighting::Sky::Hemisphere ? renderer::adaptationTo(radiances) : 1;
  const auto displayed = [&](vec3 radiance) { return srgbFromLinear(lighting::toneMapped(light, gain * radiance)); };
  for (TruePixel& pixel : truth.pixels) {
    pixel.noise = (displayed(pixel.color + pixel.noise) - displayed(pixel.color - pixel.noise)) / 2.0f;
    pixel.color = displayed(pixel.color);
  }
}

Result<Truth> traceAfresh(stream::SiteFolder& site, const renderer::Settings& settings, const TraceRequest& request) {
  if (settings.lighting.seaLevel() != site.manifest().climate.waterLevel) {
    world::Manifest flooded = site.manifest();
    flooded.climate.waterLevel = settings.lighting.seaLevel();
    stream::SiteFolder changed(site.folder(), std::move(flooded));
    return traceAfresh(changed, settings, request);
  }
  Stage stage{.site = site,
              .view = View::of(request.camera, request.size),
              .light = lighting::makeLight(settings.lighting, request.camera.eye.y),
              .shadows = settings.lighting.shadows};
  stage.view.curvature = settings.curvature ? float(0.5 / kEarthRadius) : 0;
  if (settings.lighting.water) stage.waterLevel = settings.lighting.waterLevel;
  FF_TRY(stage.soil, soilOf(site, settings.material));
  if (settings.forest.mode != forest::Mode::Off) {
    FF_TRY(stage.woods, Woods::of(site));
  }
  FF_TRY(stage.solids, SolidTracer::of(site, stage.view));
  stage.soil.volumes = site.manifest().edits.volumes;
  const world::EditGrid grid(site.manifest().terrain.heights);
  std::vector<world::VolumePointer> volumes;
  world::gatherVolumes(grid, site.edits(), grid.featureLevel, site.manifest().terrain.heights.extent(), volumes);
  stage.lamps = caves::lampsInView(volumes, stage.view, settings.caves.lamp,
                                   volumes.empty() ? 0 : caves::enclosureOf(site.surface(), stage.view.eye),
                                   [](const world::Lamp&) { return 0.0f; });
  Truth truth = tracePixels(stage, request);
  FF_CHECK(site.status());
  develop(truth, stage.light, settings.picture.adaptation);
  return truth;
}

std::string cacheName(const world::Manifest& manifest, const renderer::Settings& settings,
                      const TraceRequest& request) {
  lighting::Settings lighting = settings.lighting;
  SettingsTable table;
  lighting.describe(table);
  std::string key = FARFIELD_VERSION;
  for (const Setting& setting : table.entries()) key += concat(" ", setting.get());
  const auto append = [&](const auto&... values) {
    (key.append(reinterpret_cast<const char*>(&values), sizeof(values)), ...);
  };
  append(request.camera, request.size, request.samples, settings.curvature, settings.picture.adaptation);
  append(settings.material.ground, settings.material.amplitude, settings.material.plainColor);
  append(settings.forest.mode == forest::Mode::Off);
  return concat(hashBytes(Bytes(key.begin(), key.end()), hashBytes(world::encodeManifest(manifest))), ".reference");
}

}  // namespace

Result<Truth> trace(stream::SiteFolder& site, const renderer::Settings& settings, const TraceRequest& request) {
  if (request.cache.empty()) return traceAfresh(site, settings, request);
  const std::filesystem::path file = request.cache / cacheName(site.manifest(), settings, request);
  Truth truth(request.size, {});
  const std::span bytes(reinterpret_cast<uint8_t*>(truth.pixels.data()), truth.pixels.size() * sizeof(TruePixel));
  if (const auto kept = readFile(file); kept && kept->size() == bytes.size()) {
    std::ranges::copy(*kept, bytes.begin());
    return truth;
  }
  std::error_code error;
  std::filesystem::create_directories(request.cache, error);
  if (error) return fail("cannot make the folder ", request.cache.string(), ": ", error.message());
  FF_TRY(const Truth traced, traceAfresh(site, settings, request));
  std::ranges::copy(traced.pixels, truth.pixels.begin());
  FF_CHECK(writeFile(file, bytes));
  return truth;
}

Image imageOf(const Truth& truth) {
  Image image(truth.size);
  std::ranges::transform(truth.pixels, image.pixels.begin(),
                         [](const TruePixel& pixel) { return Rgba(glm::round(pixel.color * 255.0f), 255); });
  return image;
}

}  // namespace farfield::reference
