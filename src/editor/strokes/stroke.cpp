#include "editor/strokes/stroke.h"

#include <algorithm>

#include "editor/list/lines.h"

namespace farfield::editor {
namespace {

void rewrite(Sheet& sheet, Channel channel, const Box& box, auto&& change) {
  Samples samples = samplesOf(planeOf(sheet, channel));
  for (int y = box.low.y; y < box.high.y; ++y) {
    for (size_t i = indexOf({box.low.x, y}); i < indexOf({box.high.x, y}); ++i) samples[i] = change(samples[i], i);
  }
  writePlane(sheet, channel, box, &samples[indexOf(box.low)], kTileSide);
}

bool startsWith(const auto& whole, const auto& start) {
  return whole.size() >= start.size() && std::equal(start.begin(), start.end(), whole.begin());
}

std::string lineWithoutPath(Edit stroke) {
  std::visit(
      []<class T>(T& action) {
        if constexpr (Stroke<T>) action.brush = {.radius = action.brush.radius, .edge = action.brush.edge};
      },
      stroke.action);
  return lineOf(stroke);
}

}  // namespace

StrokeInHand::StrokeInHand(const world::Manifest& manifest, world::TileSource& tiles, TileStore& store,
                           const Edit& stroke)
    : store_(store),
      land_(manifest, tiles, store, store.remembered()),
      effect_(effectOf(manifest, stroke, Footprint(store.grid(), stroke), land_)) {
  for (const Channel fade : effect_.fades) kind_ |= world::kindOf(fade);
  for (const auto& added : effect_.adds) kind_ |= world::kindOf(added.first);
}

bool StrokeInHand::continues(const Edit& longer, const Edit& stroke) {
  const edits::Brush *now = brushOf(longer), *before = brushOf(stroke);
  // A ramp changes all along with its end.
  return now && before && !before->path.empty() && !std::holds_alternative<edits::Ramp>(stroke.action) &&
         startsWith(now->path, before->path) && startsWith(now->pressure, before->pressure) &&
         now->pressure.empty() == before->pressure.empty() && lineWithoutPath(longer) == lineWithoutPath(stroke);
}

StrokeInHand::Dab StrokeInHand::dabOn(const Footprint& footprint, const Footprint::Touched& touched) const {
  Dab dab{footprint.weightsOf(touched)};
  const ivec2 corner = touched.key.at * world::kEditTileCells;
  dab.weights.box.forEach([&](ivec2 at) {
    const size_t i = indexOf(at);
    const float weight = dab.weights.weights[i] *= effect_.strength;
    if (weight == 0) return;
    dab.amounts[i] = effect_.amount
                         ? float(weight * effect_.amount(store_.grid().positionOf(touched.key.level, corner + at),
                                                         dab.weights.shares[i]))
                         : weight;
  });
  return dab;
}

// A finer sheet acts after the stroke's own, though it is older. So it gives up what the stroke fades, and adds back as
// much of what the stroke adds as it would itself take away.
Sheet StrokeInHand::withDab(Sheet sheet, const Dab& dab, bool ownLevel) const {
  const Sheet before = sheet;
  const Samples& weights = dab.weights.weights;
  std::map<Channel, float> factors(effect_.adds.begin(), effect_.adds.end());
  const auto isFaded = [&](Channel channel) {
    return std::ranges::any_of(effect_.fades, [&](Channel fade) { return world::fades(fade, channel); });
  };
  for (const auto& plane : before) {
    if (isFaded(plane->channel)) factors.try_emplace(plane->channel, 0);
  }
  for (const auto& [channel, factor] : factors) {
    Samples passed;
    passed.fill(ownLevel ? 0 : 1);
    for (const auto& plane : before) {
      if (ownLevel || !world::fades(plane->channel, channel)) continue;
      const Samples fade = samplesOf(plane.get());
      for (size_t i = 0; i < passed.size(); ++i) passed[i] *= 1 - fade[i];
    }
    const float fading = isFaded(channel) ? 1 : 0;
    rewrite(sheet, channel, dab.weights.box, [&](float value, size_t i) {
      return value * (1 - fading * weights[i]) + factor * dab.amounts[i] * (1 - passed[i]);
    });
  }
  for (size_t fade = 0; ownLevel && fade < effect_.fades.size(); ++fade) {
    rewrite(sheet, effect_.fades[fade], dab.weights.box,
            [&](float value, size_t i) { return value + weights[i] * (1 - value); });
  }
  return sheet;
}

void StrokeInHand::drawOn(const Footprint& footprint, const Footprint::Touched& touched, std::vector<OwnSheet>& drawn) {
  const TileKey key = touched.key;
  const TilePointer tile = store_.remembered().editTile(key);
  const auto matters = [&](world::EditKinds kinds) {
    return (kinds & kind_) != 0 && (!effect_.fades.empty() || (kinds & world::kEditsFades) != 0);
  };
  const bool ownLevel = key.level == footprint.level();
  if (ownLevel || matters(kindsOf(tile->own))) {
    const Dab dab = dabOn(footprint, touched);
    OwnSheet sheet{key, dab.weights.box.empty() ? tile->own : withDab(tile->own, dab, ownLevel), tile->ground};
    const bool levelled = planeOf(sheet.own, world::kLevelling) != nullptr;
    const Region region = store_.grid().regionOf(key);
    for (int i = int(sheet.ground.size()); levelled && i < 9; ++i) {
      const double height = land_.sourceHeight(region.low + region.size() * dvec2(i % 3, i / 3) / 2.0,
                                               store_.grid().cellWidth(key.level));
      sheet.ground.push_back(float(world::snapped(height, world::kDepthStep)));
    }
    // The summary of a levelled tile depends on the ground under it.
    if (sheet.own != tile->own || (levelled && kind_ == world::kEditsHeights)) drawn.push_back(std::move(sheet));
  }
  for (int quarter = 0; quarter < 4; ++quarter) {
    if (!matters(tile->quarters[size_t(quarter)].kinds)) continue;
    if (const auto part = footprint.quarterOf(touched, quarter)) drawOn(footprint, *part, drawn);
  }
}

void StrokeInHand::draw(const Edit& stroke, size_t firstPoint, Ancestors& ancestors,
                        std::map<uint64_t, OwnSheet>& replaced) {
  const Footprint footprint(store_.grid(), stroke);
  std::vector<OwnSheet> drawn;
  for (const Footprint::Touched& touched : footprint.tiles(firstPoint)) drawOn(footprint, touched, drawn);
  if (store_.incomplete) return;
  for (OwnSheet& sheet : drawn) {
    const TilePointer before = store_.remembered().editTile(sheet.key);
    replaced.try_emplace(store_.grid().codeOf(sheet.key), OwnSheet{sheet.key, before->own, before->ground});
    ancestors.setOwn(sheet.key, std::move(sheet.own), std::move(sheet.ground));
  }
}

}  // namespace farfield::editor
