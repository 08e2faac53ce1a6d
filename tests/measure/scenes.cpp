#include "measure/scenes.h"

namespace farfield::test {

void addQuad(world::Model& model, vec3 centre, vec3 across, vec3 along) {
  if (model.lods.empty()) {
    model.lods = {{.parts = {{}}}};
    model.materials = {{.color = {0.5f, 0.5f, 0.5f, 1}, .roughness = 1, .twoSided = true}};
  }
  for (const uint32_t corner : {0, 1, 2, 0, 2, 3}) model.indices.push_back(uint32_t(model.vertices.size()) + corner);
  for (const vec2 uv : {vec2(0, 0), vec2(1, 0), vec2(1, 1), vec2(0, 1)}) {
    const vec3 position = centre + (2 * uv.x - 1) * across + (2 * uv.y - 1) * along;
    model.vertices.push_back({position, glm::normalize(glm::cross(across, along)), uv});
  }
  model.lods[0].parts[0].indexCount += 6;
}

world::Model plate(float halfSide, float height) {
  world::Model model;
  addQuad(model, {0, height, 0}, {halfSide, 0, 0}, {0, 0, -halfSide});
  return model;
}

world::Species& plant(MemorySite& site, const world::Model& model, float spacing) {
  // The tracer never reads the impostor, but a site must have one.
  const world::FileRef unread = site.add({0});
  world::Atlas atlas{
      .levels = {{.tilePixels = world::kMinTilePixels, .color = unread, .normal = unread, .shape = unread}}};
  atlas.outlines.resize(atlas.grid.tileCount() * sizeof(world::TileOutline));
  atlas.silhouettes.resize(world::kSilhouetteRows);
  return site.manifest.species.emplace_back(world::Species{.name = "test",
                                                           .model = site.add(world::encodeModel(model)),
                                                           .atlas = atlas,
                                                           .spacing = spacing,
                                                           .scale = vec2(1)});
}

Camera fromAbove(dvec2 centre, double width) {
  constexpr double kHeight = 20'000;
  return {.eye = {centre.x, kHeight, centre.y},
          .at = {centre.x, 0, centre.y},
          .fovY = glm::degrees(2 * std::atan(width / 2 / kHeight))};
}

TracedSite::TracedSite(const MemorySite& memory) : TracedSite([&](const auto& path) { memory.writeTo(path); }) {}

TracedSite::TracedSite(const std::function<void(const std::filesystem::path&)>& write)
    : site((write(folder.path()), must(stream::SiteFolder::open(folder.path())))), settings(site->manifest()) {
  SettingsTable table;
  settings.describe(table);
  for (const auto& [key, value] : std::map<std::string, std::string>{{"sky", "hemisphere"},
                                                                     {"sky.color", "#ffffff"},
                                                                     {"sky.ground_color", "#000000"},
                                                                     {"sun.azimuth", "270"},
                                                                     {"sun.elevation", "45"},
                                                                     {"sun.intensity", "2"},
                                                                     {"haze", "0"},
                                                                     {"shadows", "off"},
                                                                     {"tone_map", "none"}}) {
    must(table.set(key, value));
  }
  settings.material.plainColor = vec3(0.5f);
}

reference::Truth TracedSite::trace(const Camera& camera, uvec2 size, int samples, const std::filesystem::path& cache) {
  return must(reference::trace(*site, settings, {camera, size, samples, cache}));
}

double meanOf(const reference::Truth& truth, const std::function<double(const reference::TruePixel&)>& value) {
  double sum = 0;
  for (const reference::TruePixel& pixel : truth.pixels) sum += value(pixel);
  return sum / double(truth.pixels.size());
}

double radianceOf(const reference::TruePixel& pixel) { return linearFromSrgb(pixel.color.g); }

}  // namespace farfield::test
