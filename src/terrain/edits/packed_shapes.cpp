#include "terrain/edits/packed_shapes.h"

#include <algorithm>
#include <bit>

#include "terrain/edits/edits.layout.h"
#include "world/edits/shape_effects.h"

namespace farfield::terrain {
namespace {

using world::Shape;

constexpr int kGridSide = wgsl::kShapeGridSide;
/// The lists of a square, in their order.
constexpr std::array kListedKinds{Shape::Kind::Road, Shape::Kind::Lake, Shape::Kind::River};
constexpr size_t kGridWords = size_t(4) * kGridSide * kGridSide;
constexpr size_t kLists = size_t(kGridSide) * kGridSide * kListedKinds.size();

uint32_t wordOf(double value) { return std::bit_cast<uint32_t>(float(value)); }

void appendShape(const Shape& shape, dvec2 origin, std::span<const world::GroundLayer> layers,
                 std::vector<uint32_t>& words) {
  const uint32_t flags = shape.graded ? wgsl::kShapeIsGraded : 0;
  words.insert(words.end(), {flags | uint32_t(shape.material + 1) << 8, uint32_t(shape.points.size()),
                             shape.isArea() ? uint32_t(shape.mix.size()) : wordOf(shape.bed), 0});
  // Whole repeats of the paving are left out, so that floats are enough far along a road.
  const double repeat = shape.material >= 0 ? layers[size_t(shape.material)].tileSize.y : 1;
  const double passed = std::floor(shape.points.front().along / repeat) * repeat;
  for (const world::ShapePoint& point : shape.points) {
    words.insert(words.end(), {wordOf(point.at.x - origin.x), wordOf(point.at.y - origin.y), wordOf(point.height),
                               wordOf(point.depth), wordOf(point.along - passed), wordOf(point.heading.x),
                               wordOf(point.heading.y), 0});
  }
  for (size_t i = 0; shape.isArea() && i < shape.mix.size(); ++i)
    words.insert(words.end(), {shape.mix[i].species, wordOf(shape.mix[i].rate), 0, 0});
}

/// Which of a shape's segments a grid lists in a square. See edits.layout.wgsl.
enum class Listing { Nearest, Banks };

class ShapeGrid {
 public:
  ShapeGrid(const Region& tile, Listing listing)
      : tile_(tile),
        listing_(listing),
        square_(tile.size() / double(kGridSide)),
        blur_(tile.size() / double(world::kEditTileCells)) {}

  /// `address` is the shape's first word.
  void list(const Shape& shape, size_t address) {
    if (listing_ == Listing::Banks && !shape.graded) return;
    const auto kind = size_t(std::ranges::find(kListedKinds, shape.kind) - kListedKinds.begin());
    const auto add = [&](ivec2 square, size_t point, double width) {
      listed_.push_back(
          {size_t(square.y * kGridSide + square.x) * kListedKinds.size() + kind, &shape, address, point, width});
      ++ends_[listed_.back().list];
    };
    if (!shape.isLine()) {
      const double spread = glm::length(square_ / 2.0);
      const double reach = reachAt(shape, shape.points.front()) + spread + glm::length(blur_);
      return squaresUnder(shape.region()).forEach([&](ivec2 square) {
        const double outside = world::outsideArea(shape, tile_.low + (dvec2(square) + 0.5) * square_);
        const double bound = outside - std::copysign(spread, outside);
        const bool clear = outside < -spread - blur_.x || outside > spread + blur_.x + wgsl::kWaterVerge;
        if (outside < reach) add(square, 0, clear ? bound : 0);
      });
    }
    for (size_t i = 1; i < shape.points.size(); ++i) {
      const world::ShapePoint &a = shape.points[i - 1], &b = shape.points[i];
      const dvec2 reach(std::max(reachAt(shape, a), reachAt(shape, b)));
      squaresUnder(world::widened({glm::min(a.at, b.at), glm::max(a.at, b.at)}, reach)).forEach([&](ivec2 square) {
        const dvec2 corner = tile_.low + dvec2(square) * square_;
        if (listing_ == Listing::Nearest && neighbourIsNearer(shape, i - 1, corner + square_ / 2.0)) return;
        if (world::segmentTouches(a.at, b.at, world::widened({corner, corner + square_}, reach + blur_)))
          add(square, i - 1, shape.halfWidth);
      });
    }
  }

  /// The last quad of an area.
  [[nodiscard]] std::array<uint32_t, 4> squaresOf(const Shape& area) const {
    constexpr double kSoftEdge = 0.5;
    const double margin = glm::length(square_ / 2.0) + glm::length(blur_) + kSoftEdge;
    std::array<uint32_t, 4> bits{};
    squaresUnder(area.region()).forEach([&](ivec2 square) {
      const double outside = world::outsideArea(area, tile_.low + (dvec2(square) + 0.5) * square_);
      const auto index = size_t(square.y) * kGridSide + size_t(square.x);
      if (outside < margin) bits[index / 32] |= 1U << index % 32;
      if (outside < -margin) bits[2 + index / 32] |= 1U << index % 32;
    });
    return bits;
  }

  /// Appends the lists, and fills the squares, which follow the first quad and any earlier grid.
  void write(PackedWords& packed) {
    size_t next = packed.words.size();
    for (size_t list = 0; list < kLists; ++list) {
      const size_t at = 4 + size_t(listing_) * kGridWords + list / kListedKinds.size() * 4 + list % kListedKinds.size();
      if (list % kListedKinds.size() == 0) packed.point(at, next);
      next += 4 * std::exchange(ends_[list], next);
      packed.point(at + 1, next);
    }
    packed.words.resize(next);
    for (const auto& [list, shape, address, point, width] : listed_) {
      const size_t at = std::exchange(ends_[list], ends_[list] + 4);
      packed.point(at, address);
      packed.words[at + 1] = shape->order;
      packed.words[at + 2] = wordOf(width);
      packed.point(at + 3, address + 4 + 8 * point);
    }
  }

 private:
  struct Listed {
    size_t list;
    const Shape* shape;
    size_t address, point;
    double width;
  };

  [[nodiscard]] double reachAt(const Shape& shape, const world::ShapePoint& point) const {
    return listing_ == Listing::Banks ? shape.reachAt(point) : shape.halfWidth + wgsl::kFarthestSought;
  }

  /// All of a square lies past the segment's end, or before its start, where the line goes on.
  [[nodiscard]] bool neighbourIsNearer(const Shape& line, size_t segment, dvec2 middle) const {
    const auto beyond = [&](size_t from, size_t to) {
      const dvec2 along = line.points[to].at - line.points[from].at;
      return glm::dot(middle - line.points[to].at, along) > glm::dot(square_ / 2.0, glm::abs(along));
    };
    if (segment + 2 < line.points.size() && beyond(segment, segment + 1)) return true;
    // Outside a bend, two segments would leave the square to each other.
    return segment > 0 && beyond(segment + 1, segment) && !beyond(segment - 1, segment);
  }

  [[nodiscard]] world::Box squaresUnder(const Region& region) const {
    const Region reached = world::widened(region, blur_);
    const auto squareAt = [&](dvec2 place) { return world::cellUnder((place - tile_.low) / square_); };
    return world::Box{squareAt(reached.low), squareAt(reached.high) + 1}.within({ivec2(0), ivec2(kGridSide)});
  }

  Region tile_;
  Listing listing_;
  /// A pixel that reads this tile is up to two of its cells wide, and shows what lies within one.
  dvec2 square_, blur_;
  std::vector<Listed> listed_;
  /// The length of each list; and while they are written, its end so far.
  std::array<size_t, kLists> ends_{};
};

}  // namespace

void packShapes(std::span<const Shape> shapes, const ShapeTile& tile, std::span<const world::GroundLayer> layers,
                PackedWords& packed) {
  std::vector<uint32_t>& words = packed.words;
  words = {uint32_t(tile.corner.x), uint32_t(tile.corner.y)};
  words.resize(4 + 2 * kGridWords);
  size_t paintedEnd = words.size();
  std::array grids{ShapeGrid(tile.region, Listing::Nearest), ShapeGrid(tile.region, Listing::Banks)};
  for (const Shape& shape : shapes) {
    if (!shape.isArea()) continue;
    appendShape(shape, tile.region.low, layers, words);
    std::ranges::copy(grids[0].squaresOf(shape), std::back_inserter(words));
    if (shape.material >= 0) paintedEnd = words.size();
  }
  packed.point(2, words.size());
  packed.point(3, paintedEnd);
  for (const Shape& shape : shapes) {
    if (std::ranges::count(kListedKinds, shape.kind) == 0) continue;
    for (ShapeGrid& grid : grids) grid.list(shape, words.size());
    appendShape(shape, tile.region.low, layers, words);
  }
  for (ShapeGrid& grid : grids) grid.write(packed);
}

}  // namespace farfield::terrain
