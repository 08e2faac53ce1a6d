#pragma once

#include "builder/impostor/impostor.h"
#include "core/native/file.h"
#include "impostor/shapes.h"
#include "reference/compare/figures.h"
#include "support/folders.h"
#include "support/gpu_test.h"
#include "support/memory_site.h"

namespace farfield::test {

/// Draws small forests under plain light, with nothing averaged over frames.
class ForestTest : public GpuTest {
 protected:
  static constexpr uvec2 kSize{160, 96};

  /// A species with its files, to be planted in any site.
  struct Seedling {
    world::Species species;
    std::vector<Bytes> files;
  };

  static Seedling bake(world::Model model, const builder::AtlasRecipe& recipe, float height, float radius) {
    const ScratchFolder folder;
    const auto writer = must(builder::SiteWriter::open(folder.path()));
    Seedling seedling{{.name = "test", .atlas = must(builder::bakeAtlas(device(), model, recipe, *writer))}};
    seedling.files.push_back(world::encodeModel(model));
    seedling.species.model = world::FileRef::of(seedling.files.back());
    seedling.species.height = height;
    seedling.species.radius = radius;
    for (const world::AtlasLevel& level : seedling.species.atlas.levels) {
      for (const world::FileRef& file : {level.color, level.normal, level.shape}) {
        seedling.files.push_back(must(readFile(folder / file.name())));
      }
    }
    return seedling;
  }

  static const Seedling& conifer() {
    static const Seedling kConifer = bake(needleTree(), {.frames = 8, .tileSize = 64}, 8.5f, 3);
    return kConifer;
  }

  static world::Species& plant(MemorySite& site, const Seedling& seedling, float spacing) {
    for (const Bytes& file : seedling.files) site.add(file);
    site.manifest.species.push_back(seedling.species);
    site.manifest.species.back().spacing = spacing;
    return site.manifest.species.back();
  }

  static std::unique_ptr<renderer::Offscreen> open(const std::shared_ptr<MemorySite>& site) {
    auto offscreen = std::make_unique<renderer::Offscreen>(device(), site, site->manifest);
    for (const auto& [key, value] : {std::pair{"sky", "hemisphere"},
                                     {"shadows", "off"},
                                     {"haze", "0"},
                                     {"tone_map", "none"},
                                     {"anti_aliasing", "off"},
                                     {"ground.color", "#808080"}}) {
      must(offscreen->set(key, value));
    }
    reference::standStill(offscreen->settings);
    return offscreen;
  }

  static reference::Capture capture(renderer::Offscreen& offscreen, MemorySite& site, const Camera& camera) {
    reference::FrameProber prober(device(), offscreen, kSize);
    return must(reference::capture(prober, camera, site.surface()));
  }

  static reference::Truth trace(const renderer::Offscreen& offscreen, const MemorySite& site, const Camera& camera) {
    const ScratchFolder folder;
    site.writeTo(folder.path());
    return must(
        reference::trace(*must(stream::SiteFolder::open(folder.path())), offscreen.settings, {camera, kSize, 4}));
  }

  static gpu::DrawCounts count(renderer::Offscreen& offscreen, const Camera& camera) {
    must(offscreen.settle(camera, kSize));
    offscreen.draw({.camera = camera, .counting = true}, kSize);
    device().wait();
    return offscreen.draw({.camera = camera, .counting = true}, kSize);
  }

  static double differingShare(const Image& a, const Image& b) {
    size_t differing = 0;
    for (size_t i = 0; i < a.pixels.size(); ++i)
      differing += glm::distance(vec4(a.pixels[i]), vec4(b.pixels[i])) > 4 ? 1 : 0;
    return double(differing) / double(a.pixels.size());
  }
};

}  // namespace farfield::test
