#include "impostor/bake/silhouettes.h"

#include <algorithm>
#include <bit>

#include "impostor/tile_choice.h"

namespace farfield::impostor {
namespace {

/// Sums over what is seen, each term weighted by its area. Normals and what follows them are weighted by brightness
/// too.
struct Seen {
  float area = 0, height = 0, brightness = 0;
  vec3 albedo{0}, normal{0}, occlusionAndFinish{0};

  void add(const Seen& other, float weight) {
    area += weight * other.area;
    height += weight * other.height;
    brightness += weight * other.brightness;
    albedo += weight * other.albedo;
    normal += weight * other.normal;
    occlusionAndFinish += weight * other.occlusionAndFinish;
  }
};

struct TileMeasures {
  /// All of the tile, and its highest fifth.
  Seen seen, top;
  /// The corners of the first and last covered texel of each row, from 0 to 1 and from the bottom left.
  std::vector<vec2> edge;
  /// In radii.
  float reach = 0;
};

TileMeasures measureTile(const AtlasMaps& maps, const world::Atlas& atlas, int tile) {
  const ViewAxes view = ViewAxes::from(tileDirection(atlas.grid, tile));
  const mat3 modelFromView(view.right, view.up, view.toEye);
  const ivec2 origin = atlas.grid.cellOf(tile) * maps.tilePixels;
  const float texel = 1 / float(maps.tilePixels), texelArea = std::pow(2 * atlas.radius * texel, 2.0f);
  TileMeasures measures;
  std::vector<Seen> downToRow;
  for (int y = 0; y < maps.tilePixels; ++y) {
    const float top = 1 - float(y) * texel;
    float left = 1, right = 0;
    for (int x = 0; x < maps.tilePixels; ++x) {
      const Rgba color = maps.color.at(origin.x + x, origin.y + y);
      if (color.a == 0) continue;
      const vec4 normal = vec4(maps.normal.at(origin.x + x, origin.y + y)) / 255.0f;
      const vec4 shape = vec4(maps.shape.at(origin.x + x, origin.y + y)) / 255.0f;
      const vec3 inView = vec3((float(x) + 0.5f) * texel, top - texel / 2, shape.x) * 2.0f - 1.0f;
      const float brightness = brightnessWeight({albedoOf(color), 1});
      measures.seen.add(
          {1, atlas.centre.y + atlas.radius * (modelFromView * inView).y, brightness, albedoOf(color),
           brightness * ((vec3(normal) * 2.0f - 1.0f) * modelFromView), brightness * vec3(normal.a, shape.y, shape.z)},
          texelArea * float(color.a) / 255);
      measures.reach = std::max(measures.reach, std::abs(inView.z));
      left = std::min(left, float(x) * texel);
      right = float(x + 1) * texel;
    }
    downToRow.push_back(measures.seen);
    if (right == 0) continue;
    measures.edge.insert(measures.edge.end(), {{left, top}, {right, top}, {left, top - texel}, {right, top - texel}});
  }
  measures.top = *std::ranges::lower_bound(downToRow, measures.seen.area / 5, {}, &Seen::area);
  return measures;
}

/// The legs of the largest right triangle at a corner of the bounds that holds none of the points.
vec2 largestCut(std::span<const vec2> points, vec2 corner) {
  vec2 best(0);
  for (int step = -6; step <= 6; ++step) {
    const vec2 normal(1, std::exp2(float(step) / 2));
    float clear = 2;
    for (const vec2 point : points) clear = std::min(clear, glm::dot(glm::abs(point - corner), normal));
    if (const vec2 cut = clear / normal; cut.x * cut.y > best.x * best.y) best = cut;
  }
  return best;
}

world::TileOutline outlineOf(const TileMeasures& measures) {
  if (measures.edge.empty()) return {.bounds = {128, 128, 128, 128}};
  vec2 low(1), high(0);
  for (const vec2 point : measures.edge) {
    low = glm::min(low, point);
    high = glm::max(high, point);
  }
  const glm::u8vec4 bounds(glm::floor(low * 255.0f), glm::ceil(high * 255.0f));
  world::TileOutline outline{.bounds = {bounds.x, bounds.y, bounds.z, bounds.w},
                             .reach = uint8_t(std::ceil(measures.reach * 127.5f))};
  const std::array corners{high, vec2(low.x, high.y), low, vec2(high.x, low.y)};
  for (size_t i = 0; i < corners.size(); ++i) {
    const vec2 cut = largestCut(measures.edge, corners[i]) * 255.0f;
    outline.cutWidths[i] = uint8_t(cut.x);
    outline.cutHeights[i] = uint8_t(cut.y);
  }
  return outline;
}

world::Silhouette silhouetteOf(std::span<const Seen> tiles, std::span<const float> weights) {
  Seen sum;
  for (size_t tile = 0; tile < tiles.size(); ++tile) sum.add(tiles[tile], weights[tile]);
  if (sum.area == 0) return {};
  const vec3 rest = sum.occlusionAndFinish / sum.brightness;
  return {sum.area, sum.height / sum.area, sum.albedo / sum.area, sum.normal / sum.brightness, rest.x, rest.y, rest.z};
}

}  // namespace

std::vector<float> tileWeightsOfRow(const world::AtlasGrid& grid, size_t row) {
  constexpr int kAzimuths = 48;
  const float elevation = kPi / 2 * float(row) / (world::kSilhouetteRows - 1);
  std::vector<float> weights(size_t(grid.tileCount()));
  for (int i = 0; i < kAzimuths; ++i) {
    const TileChoice choice = threeTiles(grid, directionAt(2 * kPi * float(i) / kAzimuths, elevation));
    for (int k = 0; k < 3; ++k) weights[choice.tiles[k]] += choice.weights[k] / kAzimuths;
  }
  return weights;
}

void measureSilhouettes(const AtlasMaps& maps, world::Atlas& atlas, ForEach forEach) {
  std::vector<Seen> seen(size_t(atlas.grid.tileCount())), tops(seen.size());
  atlas.outlines.resize(seen.size() * sizeof(world::TileOutline));
  forEach(atlas.grid.tileCount(), [&](int tile) {
    const TileMeasures found = measureTile(maps, atlas, tile);
    const auto bytes = std::bit_cast<std::array<uint8_t, sizeof(world::TileOutline)>>(outlineOf(found));
    std::ranges::copy(bytes, &atlas.outlines[size_t(tile) * bytes.size()]);
    seen[size_t(tile)] = found.seen;
    tops[size_t(tile)] = found.top;
  });
  atlas.top = silhouetteOf(tops, tileWeightsOfRow(atlas.grid, 0));
  for (size_t row = 0; row < world::kSilhouetteRows; ++row) {
    atlas.silhouettes.push_back(silhouetteOf(seen, tileWeightsOfRow(atlas.grid, row)));
  }
}

}  // namespace farfield::impostor
