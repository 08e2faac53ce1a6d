#include "caves/lamps.h"

#include "core/sort.h"
#include "solids/culling.h"

namespace farfield::caves {

void Settings::describe(SettingsTable& table) {
  table.add("lamp", lamp, {"auto", "on", "off"}, "A lamp at the eye; with auto, it comes on inside caves");
}

float enclosureOf(world::Surface surface, dvec3 eye) {
  constexpr double kShallow = 2, kDeep = 9;
  const auto ground = surface.height(xz(eye));
  return ground ? float(glm::smoothstep(kShallow, kDeep, *ground - eye.y)) : 0;
}

wgsl::Lamps lampsInView(std::span<const world::VolumePointer> volumes, const View& view, LampMode mode, float enclosed,
                        const std::function<float(const world::Lamp&)>& cubeOf) {
  constexpr vec3 kCarriedIntensity(6, 5.4f, 4.4f);
  constexpr float kCarriedReach = 45;
  wgsl::Lamps lamps{.enclosed = enclosed};
  const auto add = [&](vec3 place, float reach, vec3 intensity, float cube) {
    lamps.places[lamps.count] = vec4(place, 1 / (reach * reach));
    lamps.intensities[lamps.count++] = vec4(intensity, cube);
  };
  // Beside the eye it shows the walls' relief.
  if (const float lit = mode == LampMode::Auto ? enclosed : float(mode == LampMode::On); lit > 0)
    add(0.4f * (view.up + view.right) - 0.6f * view.forward, kCarriedReach, lit * kCarriedIntensity, -1);

  const solids::Sides sides(view.clipFromWorld());
  std::vector<std::pair<float, const world::Lamp*>> near;
  for (const world::VolumePointer& volume : volumes) {
    for (const world::Lamp& lamp : volume->lamps) {
      const vec3 place = view.drawnPosition(lamp.position);
      if (!sides.exclude(place, lamp.reach)) near.emplace_back(glm::length(place) / lamp.reach, &lamp);
    }
  }
  sortCompactly(near, {}, [](const auto& entry) { return entry.first; });
  // The last ones fade out before others take their places. Each lights too few pixels beyond this many reaches.
  const size_t room = wgsl::kMostLamps - lamps.count;
  const float last = std::min(near.size() > room ? near[room].first : INFINITY, 0.05f * view.focal);
  for (const auto& [distance, lamp] : near) {
    if (distance >= last) break;
    add(view.drawnPosition(lamp->position), lamp->reach, lamp->intensity * std::min(4 - 4 * distance / last, 1.0f),
        cubeOf(*lamp));
  }
  return lamps;
}

}  // namespace farfield::caves
