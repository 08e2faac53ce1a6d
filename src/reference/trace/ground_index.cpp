#include "reference/trace/ground_index.h"

#include <bit>
#include <limits>

#include "core/image.h"

namespace farfield::reference {
namespace {

/// A bicubic Catmull-Rom patch leaves the range of its samples by at most (1.25^2 - 1) / 2 of that range.
constexpr double kOvershoot = 0.2813;

struct Range {
  double low = std::numeric_limits<double>::max(), high = std::numeric_limits<double>::lowest();

  void add(double value) {
    low = std::min(low, value);
    high = std::max(high, value);
  }
};

/// `heightAt(x, y)` gives a lattice that spans the node in `steps`, with `apron` more points all round. The slab
/// takes the slope of the corners, and is thickened on each side by `margin` times its own thickness.
void fitSlab(GroundIndex::Node& node, ivec2 steps, int apron, double margin, const auto& heightAt) {
  const double acrossX = heightAt(steps.x, 0) - heightAt(0, 0), acrossZ = heightAt(0, steps.y) - heightAt(0, 0);
  const double twist = heightAt(steps.x, steps.y) - heightAt(0, 0) - acrossX - acrossZ;
  const dvec2 rise = dvec2(acrossX, acrossZ) + twist / 2;
  const dvec2 perStep = rise / dvec2(steps);
  Range residual;
  for (int y = -apron; y <= steps.y + apron; ++y) {
    for (int x = -apron; x <= steps.x + apron; ++x) residual.add(heightAt(x, y) - perStep.x * x - perStep.y * y);
  }
  node.gradient = rise / node.region.size();
  node.height = (residual.low + residual.high) / 2;
  node.halfThickness = (0.5 + margin) * (residual.high - residual.low);
}

}  // namespace

GroundIndex::GroundIndex(const world::Surface& surface)
    : surface_(surface),
      heights_(surface.terrain().heights),
      detailReach_(surface.terrain().detail.bound(heights_.spacing)) {
  addNode(int(std::bit_width(uint32_t(std::max(heights_.samples.x, heights_.samples.y) - 2))), dvec2(0));
}

GroundIndex::Node* GroundIndex::addNode(int level, dvec2 corner) {
  const dvec2 cells(heights_.samples - 1);
  const double side = std::ldexp(1.0, level);
  const auto positionOf = [&](dvec2 cell) { return heights_.origin + cell * heights_.spacing; };
  Node& node =
      nodes_.emplace_back(Node{level, corner, {positionOf(corner), positionOf(glm::min(corner + side, cells))}});
  node.middle = glm::mix(dvec2(std::numeric_limits<double>::infinity()), positionOf(corner + side / 2),
                         glm::lessThan(corner + side / 2, cells));
  const auto grain =
      surface_.edits() ? surface_.edits()->grainAt(node.region.low + node.region.size() / 2.0) : std::nullopt;
  const bool probed = level <= 0 && (!grain || node.width() <= 2 * *grain);
  if (side > heights_.tileCells) {
    encloseTiles(node);
  } else if (level > 0) {
    encloseSamples(node);
  } else {
    encloseProbes(node, probed);
  }
  if (grain && !probed) encloseEdits(node);
  return &node;
}

void GroundIndex::encloseEdits(Node& node) {
  world::EditReader& edits = *surface_.edits();
  if ((edits.kindsIn(node.region).value_or(0) & (world::kEditsHeights | world::kEditsFeatures)) == 0) return;
  const dvec2 rise = node.gradient * node.region.size();
  const world::GroundBounds source{float(node.height + std::min(rise.x, 0.0) + std::min(rise.y, 0.0)),
                                   float(node.height + std::max(rise.x, 0.0) + std::max(rise.y, 0.0)),
                                   float(node.halfThickness)};
  const world::GroundBounds bounds =
      edits.bounds({node.level - 4, node.corner * std::ldexp(1.0, -node.level)}, source, true).value_or(source);
  node.gradient = {};
  node.height = (bounds.low + bounds.high) / 2;
  node.halfThickness = (bounds.high - bounds.low) / 2 + bounds.slack;
}

// The tiles all round count too, since the samples just over the edge pull on the patch.
void GroundIndex::encloseTiles(Node& node) const {
  const int level = node.level - std::countr_zero(uint32_t(heights_.tileCells));
  const ivec2 tile = ivec2(node.corner) >> node.level;
  Range range;
  for (int i = 0; i < 9; ++i) {
    const ivec2 near = glm::clamp(tile + ivec2(i % 3, i / 3) - 1, ivec2(0), heights_.tileCount(level) - 1);
    range.add(heights_.record({level, near}).low);
    range.add(heights_.record({level, near}).high);
  }
  node.height = (range.low + range.high) / 2;
  node.halfThickness = (0.5 + kOvershoot) * (range.high - range.low) + detailReach_;
}

void GroundIndex::encloseSamples(Node& node) const {
  const ivec2 corner(node.corner), first = corner % heights_.tileCells;
  const auto tile = surface_.tiles().tile(heights_, {0, corner / heights_.tileCells});
  if (!tile) return;
  const ivec2 steps = glm::min(ivec2(1 << node.level), heights_.samples - 1 - corner);
  fitSlab(node, steps, 1, kOvershoot, [&](int x, int y) { return double(tile->at(first.x + x, first.y + y)); });
  node.halfThickness += detailReach_;
}

// Within one cell the ground is a cubic plus detail that fades with its wavelength, so a few probes show nearly all of
// it.
void GroundIndex::encloseProbes(Node& node, bool edited) {
  constexpr int kSteps = 4;
  Raster<double> probes(ivec2(kSteps + 1));
  for (int y = 0; y <= kSteps; ++y) {
    for (int x = 0; x <= kSteps; ++x) {
      const dvec2 position = node.region.low + node.region.size() * dvec2(x, y) / double(kSteps);
      probes.at(x, y) = (edited ? surface_.height(position) : surface_.sourceHeight(position)).value_or(0);
    }
  }
  fitSlab(node, ivec2(kSteps), 0, 0.5, [&](int x, int y) { return probes.at(x, y); });
}

}  // namespace farfield::reference
