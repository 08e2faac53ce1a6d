#include "editor/strokes/effect.h"

#include <algorithm>

#include "core/hash.h"
#include "editor/list/names.h"
#include "editor/strokes/lattice.h"
#include "world/catmull_rom.h"

// Only exactly rounded operations are used, so that a list of edits gives the same ground on every platform.

namespace farfield::editor {
namespace {

using Amount = std::function<double(dvec2, float)>;

struct Setting {
  const world::Manifest& manifest;
  const Footprint& footprint;
  Land& land;
};

Effect lifting(Amount amount, double strength = 1) {
  return {{}, {{world::kLift, 1}}, std::move(amount), float(strength)};
}
Effect levelling(Amount target, double strength) {
  return {{world::kLevelling}, {{world::kLift, 1}}, std::move(target), float(strength)};
}

dvec2 firstPointOf(const edits::Brush& brush) {
  return toGlm(brush.path.empty() ? brush.polygon.front() : brush.path.front());
}

/// Of an angle in degrees, as (cosine, sine).
dvec2 turnOf(double degrees) {
  constexpr int kDoublings = 16;
  const double small = glm::radians(degrees) / (1 << kDoublings), square = small * small;
  dvec2 turn(1 - square / 2 + square * square / 24, small * (1 - square / 6));
  for (int i = 0; i < kDoublings; ++i) turn = {turn.x * turn.x - turn.y * turn.y, 2 * turn.x * turn.y};
  return turn;
}

/// From -1 to 1, with features one unit apart.
double bumpsAt(dvec2 position, uint32_t seed) {
  const dvec2 whole = glm::floor(glm::clamp(position, -1e9, 1e9)), f = glm::clamp(position - whole, 0.0, 1.0),
              s = f * f * (3.0 - 2.0 * f);
  const auto corner = [&](int x, int y) { return 2.0 * unitFromHash(hashCell(ivec2(whole) + ivec2(x, y), seed)) - 1; };
  return glm::mix(glm::mix(corner(0, 0), corner(1, 0), s.x), glm::mix(corner(0, 1), corner(1, 1), s.x), s.y);
}

std::shared_ptr<Lattice> groundLattice(Land& land, double spacing) {
  return std::make_shared<Lattice>(spacing, 2, [&land, spacing](const Box& box) {
    std::vector<double> heights;
    box.forEach([&](ivec2 node) { heights.push_back(land.height(dvec2(node) * spacing, spacing)); });
    return heights;
  });
}

/// How the ground of a box changes as loose rock slides off what is too steep, and soil creeps. None is lost.
std::vector<double> weathering(Lattice& ground, const Box& box, double spacing) {
  constexpr int kRounds = 6;
  constexpr double kTalus = 0.45, kSliding = 0.13, kCreep = 0.03;
  const Box wide = box.grown(kRounds);
  const auto stride = size_t(wide.size().x);
  std::vector<double> heights;
  wide.forEach([&](ivec2 node) { heights.push_back(ground.at(node)); });
  for (int round = 0; round < kRounds; ++round) {
    const std::vector<double> before = heights;
    for (size_t i = 0; i + stride < before.size(); ++i) {
      for (const size_t j : {i + 1, i + stride}) {
        const double drop = before[i] - before[j];
        const double moved = kCreep * drop + kSliding * (drop - std::clamp(drop, -kTalus * spacing, kTalus * spacing));
        heights[i] -= moved;
        heights[j] += moved;
      }
    }
  }
  std::vector<double> changes;
  box.forEach([&](ivec2 node) {
    changes.push_back(heights[size_t(node.y - wide.low.y) * stride + size_t(node.x - wide.low.x)] - ground.at(node));
  });
  return changes;
}

Effect effectOf(const edits::Raise& raise, const Setting& /*setting*/) {
  return lifting([amount = raise.amount](dvec2, float) { return amount; });
}

Effect effectOf(const edits::Flatten& flatten, const Setting& setting) {
  const double height = flatten.height ? *flatten.height : setting.land.height(firstPointOf(flatten.brush));
  return levelling([height](dvec2, float) { return height; }, flatten.strength);
}

Effect effectOf(const edits::Ramp& ramp, const Setting& setting) {
  const double from = ramp.from ? *ramp.from : setting.land.height(toGlm(ramp.brush.path.front()));
  const double to = ramp.to ? *ramp.to : setting.land.height(toGlm(ramp.brush.path.back()));
  return levelling([=](dvec2, float share) { return from + (to - from) * share; }, ramp.strength);
}

Effect effectOf(const edits::Smooth& smooth, const Setting& setting) {
  const auto ground = groundLattice(setting.land, setting.footprint.size() / 3);
  return levelling([ground](dvec2 position, float) { return ground->smoothAt(position); }, smooth.strength);
}

Effect effectOf(const edits::Roughen& roughen, const Setting& setting) {
  const double size = bumpSizeOf(roughen, setting.footprint.size()), amount = roughen.amount.value_or(size / 6);
  return lifting([=, seed = hash(uint32_t(roughen.seed))](dvec2 position, float) {
    // Each octave is turned, which hides the noise's own grid.
    const dvec2 broad = dvec2(0.8 * position.x - 0.6 * position.y, 0.6 * position.x + 0.8 * position.y) / size;
    const dvec2 fine(1.9 * broad.x - 0.9 * broad.y, 0.9 * broad.x + 1.9 * broad.y);
    return amount * (0.7 * bumpsAt(broad, seed) + 0.3 * bumpsAt(fine, seed + 1));
  });
}

Effect effectOf(const edits::Erode& erode, const Setting& setting) {
  const double spacing = setting.footprint.size() / 6, gullies = 1.25 * spacing;
  const auto ground = groundLattice(setting.land, spacing);
  const auto weathered =
      std::make_shared<Lattice>(spacing, 3, [=](const Box& box) { return weathering(*ground, box, spacing); });
  const auto amount = [=](dvec2 position, float) {
    const dvec2 cells = glm::clamp(position / gullies, -1e8, 1e8), cell = glm::floor(cells);
    return weathered->smoothAt(position) +
           world::detailAt(cell, cells - cell, ground->gradientAt(position), vec2(float(gullies)), 1, 2);
  };
  return lifting(amount, erode.strength);
}

Effect effectOf(const edits::Stamp& stamp, const Setting& setting) {
  const Region region = setting.footprint.region();
  const dvec2 centre = stamp.brush.path.empty() ? (region.low + region.high) / 2.0 : firstPointOf(stamp.brush);
  const ivec2 size(stamp.heights.front().size(), stamp.heights.size());
  const double width = stamp.brush.path.empty() ? std::max(region.size().x, region.size().y) : 2 * stamp.brush.radius;
  const double perMetre = (std::max(size.x, size.y) - 1) / width;
  return lifting([=, turn = turnOf(stamp.yaw), rows = stamp.heights, amount = stamp.amount](dvec2 position, float) {
    const dvec2 from = (position - centre) * perMetre;
    const dvec2 at =
        glm::clamp(dvec2(turn.x * from.x - turn.y * from.y, turn.y * from.x + turn.x * from.y) + dvec2(size - 1) / 2.0,
                   dvec2(0), dvec2(size - 1));
    const ivec2 cell = at;
    const vec4 across = world::catmullRomWeights(float(at.x - cell.x)),
               down = world::catmullRomWeights(float(at.y - cell.y));
    double sum = 0;
    Box{ivec2(0), ivec2(4)}.forEach([&](ivec2 tap) {
      const ivec2 pixel = glm::clamp(cell + tap - 1, ivec2(0), size - 1);
      sum += across[tap.x] * down[tap.y] * rows[size_t(pixel.y)][size_t(pixel.x)];
    });
    return amount * sum;
  });
}

Effect effectOf(const edits::Paint& paint, const Setting& setting) {
  Effect effect{.fades = {world::kCovering}, .strength = float(paint.strength)};
  if (paint.material)
    effect.adds.emplace_back(world::kFirstPaint + *materialNamed(setting.manifest, *paint.material), 1);
  return effect;
}

Effect effectOf(const edits::Scatter& scatter, const Setting& setting) {
  Effect effect;
  for (const auto [species, rate] : sowingsOf(setting.manifest, scatter.species, scatter.density)) {
    effect.adds.emplace_back(world::kFirstSowing + species, rate);
  }
  return effect;
}

Effect effectOf(const edits::Clear& clear, const Setting& setting) {
  Effect effect;
  for (const world::Sowing& named : sowingsOf(setting.manifest, clear.species, 1)) {
    const auto& all = setting.manifest.species;
    for (uint32_t i = 0; i < all.size(); ++i) {
      const auto felling = Channel(world::kFirstFelling + i);
      if ((i == named.species || all[i].formOf == all[named.species].name) &&
          std::ranges::count(effect.fades, felling) == 0)
        effect.fades.push_back(felling);
    }
  }
  if (clear.species.empty()) effect.fades = {world::kClearing};
  return effect;
}

}  // namespace

Effect effectOf(const world::Manifest& manifest, const Edit& stroke, const Footprint& footprint, Land& land) {
  return std::visit(
      [&]<class T>(const T& action) {
        if constexpr (Stroke<T>) return effectOf(action, Setting{manifest, footprint, land});
        return Effect();
      },
      stroke.action);
}

}  // namespace farfield::editor
