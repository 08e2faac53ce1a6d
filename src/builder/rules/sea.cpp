#include "builder/rules/sea.h"

#include <algorithm>
#include <bit>

#include "builder/rules/stretches.h"
#include "core/hash.h"
#include "core/image.h"
#include "import/parallel.h"

namespace farfield::builder {
namespace {

/// Raise it when the same ground gets another sea, so that earlier builds are not reused.
constexpr uint64_t kSeaRevision = 3;

/// A stretch at exactly zero.
struct Flat {
  ivec2 anywhere{-1};
  double samples = 0;
  /// The lengths of its borders with lower and with higher ground.
  double belowBorder = 0, aboveBorder = 0;
  /// The side of the largest square in it.
  int widest = 0;

  void absorb(const Flat& other) {
    *this = {other.anywhere, samples + other.samples, belowBorder + other.belowBorder, aboveBorder + other.aboveBorder,
             std::max(widest, other.widest)};
  }
};

/// A stretch below the sea's level.
struct Basin {
  double samples = 0;
  bool atEdge = false, isSea = false;

  void absorb(const Basin& other) { *this = {samples + other.samples, atEdge || other.atEdge}; }
};

/// Found sample by sample, so that no dike is too thin to hold.
class Basins {
 public:
  Basins(const SeaClues& clues, const world::Surface& surface)
      : clues_(clues), heights_(surface.terrain().heights), basins_(heights_.samples.y) {
    Stretches<Flat> flats(heights_.samples.y);
    scan(surface.tiles(), flats);
    flats.connect();
    basins_.connect();
    for (const Flat& flat : flats.sets()) {
      const auto runs = basins_.runsBetween(flat.anywhere.x, flat.anywhere.x + 1, flat.anywhere.y);
      if (runs.empty() || !isOpenWater(flat, basins_.sets()[runs.front().set])) continue;
      basins_.sets()[runs.front().set].isSea = true;
      openWater_ += flat.samples;
    }
    if (clues.level && !hasOpenWater()) chooseByEdgeAndSize();
    findDryBlocks();
  }

  [[nodiscard]] bool hasOpenWater() const { return openWater_ >= area() / 100; }

  /// Radar leaves small pits along any coast, which may as well be ponds.
  [[nodiscard]] bool hasDryLand() const {
    const double least = hasOpenWater() ? std::min(1000.0, area() / 200) : 4;
    return std::ranges::any_of(basins_.sets(),
                               [&](const Basin& basin) { return !basin.isSea && basin.samples >= least; });
  }

  /// One in and around dry basins, and zero in the sea. It passes one half on the ground that parts them. Other high
  /// ground has zero, so that the sea can follow an edit or a higher level there.
  [[nodiscard]] float dryness(dvec2 position) const {
    const dvec2 at = glm::clamp((position - heights_.origin) / heights_.spacing, dvec2(0), dvec2(heights_.samples - 1));
    const ivec2 cell = glm::min(ivec2(at), heights_.samples - 2);
    const vec2 f(at - dvec2(cell));
    const auto row = [&](int y) { return glm::mix(drynessAt(cell.x, y), drynessAt(cell.x + 1, y), f.x); };
    return glm::mix(row(cell.y), row(cell.y + 1), f.y);
  }

 private:
  static constexpr int kBlockShift = 4;

  /// What reaches the world's edge is open to the sea beyond. The widest is the sea in any case, as in a caldera.
  void chooseByEdgeAndSize() {
    for (Basin& basin : basins_.sets()) basin.isSea = basin.atEdge;
    if (!basins_.sets().empty()) std::ranges::max_element(basins_.sets(), {}, &Basin::samples)->isSea = true;
  }

  void findDryBlocks() {
    const world::Box all = world::Box{ivec2(0), heights_.samples}.coarsened(kBlockShift);
    nearDry_ = Raster<uint8_t>(all.high);
    for (int y = 0; y < heights_.samples.y; ++y) {
      for (const auto& run : basins_.runsBetween(0, heights_.samples.x, y)) {
        if (basins_.sets()[run.set].isSea) continue;
        const world::Box blocks = world::Box{{run.first, y}, {run.end, y + 1}}.coarsened(kBlockShift).grown(1);
        blocks.within(all).forEach([&](ivec2 at) { nearDry_.at(at.x, at.y) = 1; });
      }
    }
  }

  [[nodiscard]] double area() const { return double(heights_.samples.x) * heights_.samples.y; }

  /// Low land in whole metres has flats at zero too, but they are steps on the way to lower ground. The sea is the
  /// floor of its basin, or else it is far wider than a field.
  [[nodiscard]] bool isOpenWater(const Flat& flat, const Basin& basin) const {
    const int side = std::min(heights_.samples.x, heights_.samples.y);
    if (flat.samples >= 0.9 * basin.samples) return flat.widest >= std::min(3, side);
    return flat.widest >= std::max(8, 4 * flat.belowBorder < flat.aboveBorder ? side / 32 : side / 5);
  }

  void scan(world::TileSource& tiles, Stretches<Flat>& flats) {
    const ivec2 count = heights_.tileCount(0);
    const auto zero = clues_.zeroIsSea ? float(std::min(std::max(0.02, heights_.step / 2), double(kSeaLevel))) : 0;
    const float level = clues_.level.value_or(kSeaLevel);
    const world::Box inner = world::Box{ivec2(0), heights_.samples}.grown(-1);
    std::vector<std::shared_ptr<const world::Tile>> strip(size_t(count.x));
    // The sides of the squares of zeros that end in each column of the latest row.
    std::vector<int> squares(size_t(heights_.samples.x));
    for (int y = 0; y < heights_.samples.y; ++y) {
      for (int x = 0, west = 0, northWest = 0; x < heights_.samples.x; ++x) {
        const world::TileKey key{0, glm::min(ivec2(x, y) / heights_.tileCells, count - 1)};
        const ivec2 at = ivec2(x, y) - key.at * heights_.tileCells;
        auto& tile = strip[size_t(key.at.x)];
        if (at == ivec2(0)) tile = heights_.record(key).low < level ? tiles.tile(heights_, key) : nullptr;
        if (!tile) {
          // All of it is above the level.
          const int end = key.at.x + 1 == count.x ? heights_.samples.x : x + heights_.tileCells;
          northWest = squares[size_t(end - 1)];
          std::fill(squares.begin() + x, squares.begin() + end, west = 0);
          x = end - 1;
          continue;
        }
        const float height = tile->at(at.x, at.y);
        west = std::abs(height) < zero ? 1 + std::min({west, northWest, squares[size_t(x)]}) : 0;
        northWest = std::exchange(squares[size_t(x)], west);
        if (height < level) basins_.add({x, y}, {1, !inner.contains({x, y})});
        if (west == 0) continue;
        const vec4 around(tile->at(at.x - 1, at.y), tile->at(at.x + 1, at.y), tile->at(at.x, at.y - 1),
                          tile->at(at.x, at.y + 1));
        flats.add(
            {x, y},
            {{x, y}, 1, glm::dot(glm::step(zero, -around), vec4(1)), glm::dot(glm::step(zero, around), vec4(1)), west});
      }
    }
  }

  [[nodiscard]] float drynessAt(int x, int y) const {
    if (nearDry_.at(x >> kBlockShift, y >> kBlockShift) == 0) return 0;
    if (const auto own = basins_.runsBetween(x, x + 1, y); !own.empty())
      return basins_.sets()[own.front().set].isSea ? 0 : 1;
    bool dry = false, wet = false;
    for (int row = y - 1; row <= y + 1; ++row) {
      for (const auto& run : basins_.runsBetween(x - 1, x + 2, row)) (basins_.sets()[run.set].isSea ? wet : dry) = true;
    }
    return dry && wet ? 0.5f : wet ? 0 : 1;
  }

  SeaClues clues_;
  const world::Pyramid& heights_;
  Stretches<Basin> basins_;
  /// For each block of samples. Coarse levels of the mask average, and so need this margin.
  Raster<uint8_t> nearDry_;
  double openWater_ = 0;
};

struct SeaVerdict {
  bool openWater = false, dryLand = false;

  void fields(auto&& field) {
    field("open_water", openWater);
    field("dry_land", dryLand);
  }
};

/// Found on first use, which a rebuild that finds its masks in the site never comes to.
struct LazyBasins {
  SeaClues clues;
  world::Surface surface;
  import::OnceFlag found{};
  std::optional<Basins> basins;

  const Basins& get() {
    import::callOnce(found, [&] { basins.emplace(clues, surface); });
    return *basins;
  }
};

}  // namespace

Result<std::optional<Sea>> findSea(const SeaClues& clues, world::Surface& surface, SiteWriter& site) {
  const world::Pyramid& heights = surface.terrain().heights;
  if (surface.terrain().heightRange().x >= clues.level.value_or(kSeaLevel)) return std::optional<Sea>();
  const auto basins = std::make_shared<LazyBasins>(clues, surface);
  const uint64_t asked =
      uint64_t(std::bit_cast<uint32_t>(clues.level.value_or(INFINITY))) << 1 | (clues.zeroIsSea ? 1 : 0);
  const uint64_t key = hashBytes(world::encodeRecord(heights), asked << 16 | kSeaRevision);
  FF_TRY(const SeaVerdict verdict, site.cached<SeaVerdict>(key, [&] {
    return SeaVerdict{basins->get().hasOpenWater(), basins->get().hasDryLand()};
  }));
  if (!verdict.openWater && !clues.level) return std::optional<Sea>();
  if (!verdict.dryLand) return std::optional(Sea{.isFlat = verdict.openWater});
  return std::optional(Sea{{[basins](dvec2 position) { return basins->get().dryness(position); },
                            std::min(heights.spacing.x, heights.spacing.y), key},
                           verdict.openWater});
}

}  // namespace farfield::builder
