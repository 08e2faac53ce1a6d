#include "caves/mouths.h"

#include <algorithm>
#include <bit>

#include "core/hash.h"
#include "terrain/openings.layout.h"

namespace farfield::caves {

void Mouths::gather(const world::Manifest& manifest, const world::Volume& volume) {
  // In metres.
  constexpr double kWidestSkylight = 9, kWidestCut = 60;
  const world::EditGrid grid(manifest.terrain.heights);
  const bool ofTunnel = volume.indoors > 0;
  const size_t firstSkylight = skylights.size(), firstCut = cuts.size();
  // A plain hole has no height of its own.
  const dvec2 heights(std::min<double>(manifest.heightRange().x, volume.low.y),
                      std::max<double>(manifest.heightRange().y, volume.high.y));
  for (const world::Opening& opening : volume.openings) {
    const auto [low, high] = grid.regionOf({grid.volumeLevel, opening.tile});
    if (opening.cut != world::CellRows()) {
      Cut cut{{low.x, ofTunnel ? volume.low.y : heights.x, low.y},
              {high.x, ofTunnel ? volume.high.y : heights.y, high.y},
              ofTunnel};
      if (cuts.size() > firstCut &&
          glm::distance(cut.high, dvec3(cuts.back().low.x, cut.high.y, cuts.back().low.z)) < kWidestCut) {
        cut = {glm::min(cut.low, cuts.back().low), glm::max(cut.high, cuts.back().high), ofTunnel};
        cuts.pop_back();
      }
      cuts.push_back(cut);
    }
    const float size = glm::length(opening.area);
    if (size == 0) continue;
    const dvec3 middle = dvec3(low.x, 0, low.y) + dvec3(opening.middle) * volume.unit;
    size_t near = ofTunnel ? skylights.size() : firstSkylight;
    while (near < skylights.size() && glm::distance(skylights[near].middle, middle) > kWidestSkylight) ++near;
    Skylight& skylight = near < skylights.size() ? skylights[near] : skylights.emplace_back(middle);
    skylight = {glm::mix(skylight.middle, middle, size / (skylight.size + size)), skylight.area + opening.area,
                skylight.size + size};
  }
}

gpu::Scope Mouths::update(gpu::Frame& frame, const world::Manifest& manifest,
                          std::span<const world::VolumePointer> volumes) {
  std::vector<world::VolumePointer> opened;
  size_t count = 0;
  for (const world::VolumePointer& volume : volumes) {
    if (!volume->openings.empty()) opened.push_back(volume);
    count += volume->openings.size();
  }
  const auto slots = uint32_t(std::bit_ceil(3 * count / 2 + 1));
  if (!table_ || opened != opened_) {
    skylights.clear();
    cuts.clear();
    std::vector<uint32_t> table(size_t(slots) * wgsl::kOpeningWords);
    for (const world::VolumePointer& volume : opened) {
      gather(manifest, *volume);
      for (const world::Opening& opening : volume->openings) {
        const uvec2 name = opening.tile + 1;
        uint32_t* words = nullptr;
        // A tunnel's openings may share a tile with others.
        for (uint32_t slot = hashCell(opening.tile, 0); !words || (*words != 0 && uvec2(words[0], words[1]) != name);
             ++slot)
          words = &table[size_t(slot % slots) * wgsl::kOpeningWords];
        *words++ = name.x;
        *words++ = name.y;
        for (const uint32_t row : opening.cut) *words++ |= row;
      }
    }
    table_ = frame.commands.device().createBuffer("openings", table);
    opened_ = std::move(opened);
  }
  const world::EditGrid grid(manifest.terrain.heights);
  const dvec2 cell = grid.cellSize(grid.volumeLevel), eye = (xz(frame.view.eye) - grid.origin) / cell;
  const ivec2 eyeCell = world::cellUnder(eye);
  return gpu::Scope()
      .set("openingTable", table_)
      .set("openingGrid",
           frame.commands.uniform(wgsl::OpeningGrid{eyeCell, eye - dvec2(eyeCell), 1.0 / cell, slots - 1}));
}

}  // namespace farfield::caves
