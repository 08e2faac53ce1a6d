#include "builder/terrain/pyramid_builder.h"

#include <algorithm>
#include <mutex>

#include "builder/terrain/surface_error.h"
#include "core/hash.h"
#include "import/parallel.h"
#include "world/grid.h"
#include "world/tile_codec.h"

namespace farfield::builder {
namespace {

/// One row of level-0 tiles.
struct Strip {
  std::vector<world::FileRef> files;
  uint64_t voids = 0;

  void fields(auto&& field) {
    field("files", files);
    field("voids", voids);
  }
};

uint64_t keyOfPart(const PyramidJob& job, int part) {
  // Keys may be as close to each other as parts are, so the key is hashed before the part is added.
  const Bytes pyramid = world::encodeRecord(job.pyramid);
  return hashBytes(pyramid, hashBytes(pyramid, job.key) + uint64_t(part));
}

constexpr int kWholePyramid = -1;

/// A shard makes the tiles up to this level, so its strips come in fours, and a merge decodes a sixteenth of the
/// samples.
constexpr int kShardLevel = 2;

/// What one shard made: the files of its own tiles, and what its samples add to the records of all that lie over them.
struct Share {
  struct Tile {
    uint64_t index = 0;
    world::TileRecord record;

    void fields(auto&& field) {
      field("index", index);
      field("file", record.file);
      field("low", record.low);
      field("high", record.high);
      field("error", record.error);
    }
  };
  std::vector<Tile> tiles;
  int endStrip = 0;
  uint64_t voids = 0;

  void fields(auto&& field) {
    field("tiles", tiles);
    field("end_strip", endStrip);
    field("voids", voids);
  }
};

uint64_t keyOfShare(const PyramidJob& job, int firstStrip) { return keyOfPart(job, kWholePyramid - 2 - firstStrip); }

const world::TileRecord kUnmeasured{.low = INFINITY, .high = -INFINITY};

void include(world::TileRecord& record, const world::TileRecord& part) {
  record = {part.file ? part.file : record.file, std::min(record.low, part.low), std::max(record.high, part.high),
            std::max(record.error, part.error)};
}

/// Gives the rows of level 0 strip by strip, reading one strip ahead of their use.
class StripReader {
 public:
  StripReader(const PyramidJob& job, SiteWriter& site, int first, int end)
      : job_(job), site_(site), next_(first), end_(end), earlier_(size_t(end)) {}

  Result<std::vector<Row>> next() {
    Result<std::vector<Row>> rows = ahead_.valid() ? ahead_.get() : load(next_);
    if (++next_ < end_ && rows) ahead_ = std::async(import::kAside, [this, strip = next_] { return load(strip); });
    return rows;
  }

  /// What an earlier build made of a strip whose rows have been given.
  [[nodiscard]] const std::optional<Strip>& earlier(int strip) const { return earlier_[size_t(strip)]; }

 private:
  Result<std::vector<Row>> load(int strip) {
    const world::Pyramid& pyramid = job_.pyramid;
    const int top = strip * pyramid.tileCells;
    const int bottom = strip + 1 == pyramid.tileCount(0).y ? pyramid.samples.y : top + pyramid.tileCells;
    std::vector<Row> rows(size_t(bottom - top), Row(size_t(pyramid.samples.x) * size_t(pyramid.channels)));
    std::optional<Strip>& earlier = earlier_[size_t(strip)];
    if (job_.key != 0) earlier = site_.recall<Strip>(keyOfPart(job_, strip));
    if (!job_.finest.empty()) earlier = Strip{job_.finest[size_t(strip)]};
    if (earlier && int(earlier->files.size()) != pyramid.tileCount(0).x) earlier.reset();
    FF_CHECK(earlier ? decode(*earlier, rows) : sample(top, rows));
    return rows;
  }

  Status sample(int top, std::vector<Row>& rows) const {
    const world::Pyramid& pyramid = job_.pyramid;
    const int width = pyramid.samples.x, count = int(rows.size());
    for (size_t channel = 0; channel < job_.channels.size(); ++channel) {
      FF_TRY(const import::Samples band, job_.channels[channel].read({{0, top}, {width, top + count}}));
      FF_CHECK(import::forEachInParallel(count, [&](int y) {
        std::ranges::transform(std::span(&band.at(0, y), size_t(width)), &rows[size_t(y)][channel * size_t(width)],
                               [&](float value) { return world::levelOf(pyramid, value); });
        return Status();
      }));
    }
    return {};
  }

  Status decode(const Strip& strip, std::vector<Row>& rows) const {
    const world::Pyramid& pyramid = job_.pyramid;
    const auto side = size_t(world::tileSide(pyramid)), width = size_t(pyramid.samples.x),
               cells = size_t(pyramid.tileCells);
    return import::forEachInParallel(int(strip.files.size()), [&](int tile) -> Status {
      FF_TRY(const Bytes bytes, site_.read(strip.files[size_t(tile)]));
      FF_TRY(const auto levels, world::decodeLevels(pyramid, bytes));
      const size_t left = size_t(tile) * cells, count = size_t(tile) + 1 == strip.files.size() ? width - left : cells;
      for (size_t channel = 0; channel < size_t(pyramid.channels); ++channel) {
        for (size_t y = 0; y < rows.size(); ++y) {
          std::copy_n(&levels[(channel * side + y + 1) * side + 1], count, &rows[y][channel * width + left]);
        }
      }
      return {};
    });
  }

  const PyramidJob& job_;
  SiteWriter& site_;
  int next_, end_;
  std::vector<std::optional<Strip>> earlier_;
  std::future<Result<std::vector<Row>>> ahead_;
};

class PyramidBuilder {
 public:
  /// A strip's aprons lie in the strips beside it, so those are read too.
  PyramidBuilder(const PyramidJob& job, SiteWriter& site, int firstStrip, int endStrip)
      : job_(job),
        site_(site),
        cells_(job.pyramid.tileCells),
        built_{job.pyramid},
        reader_(job, site, std::max(firstStrip - 1, 0), std::min(endStrip + 1, job.pyramid.tileCount(0).y)),
        rows_(job.pyramid, job.content, std::max(firstStrip - 1, 0) * cells_, [this] { return reader_.next(); }) {
    built_.pyramid.tiles.assign(job.pyramid.totalTiles(), kUnmeasured);
  }

  /// Makes what the strip completes of the tiles up to `topLevel`, and measures it against all levels.
  Status addStrip(int strip, int topLevel) {
    const int end = (strip + 1) * cells_, levels = job_.pyramid.levels();
    for (int level = levels - 1; level >= 0; --level) FF_CHECK(rows_.extend(level, (end >> level) + 1));
    FF_CHECK(addFinestTiles(strip, levels));
    const bool last = strip + 1 == job_.pyramid.tileCount(0).y;
    for (int level = 0; level < levels && (last || (strip + 1) % (1 << level) == 0); ++level) {
      if (level > 0 && level <= topLevel) FF_CHECK(addCoarseTiles(level, strip >> level));
      rows_.dropBefore(level, (end >> level) - 1);
    }
    return {};
  }

  [[nodiscard]] const BuiltPyramid& built() const { return built_; }
  [[nodiscard]] int reusedStrips() const { return reusedStrips_; }

 private:
  world::TileRecord& record(world::TileKey key) { return built_.pyramid.tiles[job_.pyramid.indexOf(key)]; }

  [[nodiscard]] std::vector<int32_t> samplesOf(world::TileKey key) const {
    return rows_.square(key.level, key.at * cells_ - world::Tile::kApron, world::tileSide(job_.pyramid));
  }

  Result<world::FileRef> store(std::span<const int32_t> samples) {
    return site_.add(world::encodeLevels(samples, world::tileSide(job_.pyramid)));
  }

  Status addFinestTiles(int strip, int levels) {
    const std::optional<Strip>& earlier = reader_.earlier(strip);
    const int count = job_.pyramid.tileCount(0).x;
    Strip made = earlier.value_or(Strip{std::vector<world::FileRef>(size_t(count)), job_.voids()});
    FF_CHECK(import::forEachInParallel(count, [&](int x) -> Status {
      const std::vector<int32_t> samples = samplesOf({0, {x, strip}});
      if (!earlier) {
        FF_TRY(made.files[size_t(x)], store(samples));
      }
      measure({x, strip}, samples, levels);
      record({0, {x, strip}}).file = made.files[size_t(x)];
      return {};
    }));
    built_.voids = std::max(built_.voids, made.voids);
    reusedStrips_ += earlier ? 1 : 0;
    return earlier || job_.key == 0 ? Status() : site_.remember(keyOfPart(job_, strip), made);
  }

  /// Adds what a level-0 tile shows to its own record and to those of the tiles above it.
  void measure(ivec2 tile, std::span<const int32_t> samples, int levels) {
    const ivec2 first = tile * cells_, used = glm::min(job_.pyramid.samples - first, cells_ + 1);
    int32_t low = INT32_MAX, high = INT32_MIN;
    for (int y = 0; y < used.y; ++y) {
      for (const int32_t value : samples.subspan(size_t(y + 1) * size_t(cells_ + 3) + 1, size_t(used.x))) {
        low = std::min(low, value);
        high = std::max(high, value);
      }
    }
    for (int level = 0; level < levels; ++level) {
      float error = 0;
      if (level > 0 && job_.content == Content::Heights) {
        const auto coarse = rows_.square(level, (first >> level) - 1, (cells_ >> level) + 3);
        error = surfaceError(samples, coarse, cells_, level, used) * float(job_.pyramid.step);
      }
      const std::scoped_lock lock(recordsMutex_);
      include(record({level, tile >> level}),
              {{}, world::valueOf(job_.pyramid, low), world::valueOf(job_.pyramid, high), error});
    }
  }

  Status addCoarseTiles(int level, int row) {
    return import::forEachInParallel(job_.pyramid.tileCount(level).x, [&](int x) -> Status {
      FF_TRY(record({level, {x, row}}).file, store(samplesOf({level, {x, row}})));
      return {};
    });
  }

  const PyramidJob& job_;
  SiteWriter& site_;
  int cells_;
  int reusedStrips_ = 0;
  BuiltPyramid built_;
  std::mutex recordsMutex_;
  StripReader reader_;
  LevelRows rows_;
};

void noteReuse(const PyramidJob& job, int reused, int strips, const Progress& progress) {
  if (reused > 0) progress.note(concat(job.task, ": reused ", reused, " of ", strips, " strips from earlier work."));
}

Result<BuiltPyramid> buildRange(const PyramidJob& job, int first, int end, int topLevel, SiteWriter& site,
                                const Progress& progress) {
  PyramidBuilder builder(job, site, first, end);
  for (int strip = first; strip < end; ++strip) {
    FF_CHECK(builder.addStrip(strip, topLevel));
    progress.step(job.task, double(strip + 1 - first) / (end - first));
  }
  if (job.finest.empty()) noteReuse(job, builder.reusedStrips(), end - first, progress);
  return builder.built();
}

Result<BuiltPyramid> buildWhole(const PyramidJob& job, SiteWriter& site, const Progress& progress) {
  return buildRange(job, 0, job.pyramid.tileCount(0).y, job.pyramid.levels() - 1, site, progress);
}

/// All but the files above kShardLevel, if shards have left every strip.
std::optional<BuiltPyramid> gatherShares(const PyramidJob& job, SiteWriter& site) {
  BuiltPyramid built{job.pyramid};
  std::vector<world::TileRecord>& tiles = built.pyramid.tiles;
  tiles.assign(job.pyramid.totalTiles(), kUnmeasured);
  for (int strip = 0; strip < job.pyramid.tileCount(0).y;) {
    const auto share = site.recall<Share>(keyOfShare(job, strip));
    if (!share || share->endStrip <= strip) return std::nullopt;
    for (const Share::Tile& tile : share->tiles) {
      if (tile.index >= tiles.size()) return std::nullopt;
      include(tiles[size_t(tile.index)], tile.record);
    }
    built.voids = std::max(built.voids, share->voids);
    strip = share->endStrip;
  }
  return built;
}

/// They are those of a smaller pyramid, whose finest level is kShardLevel.
Status addLevelsAboveShares(const PyramidJob& job, world::Pyramid& pyramid, SiteWriter& site,
                            const Progress& progress) {
  if (pyramid.levels() <= kShardLevel + 1) return {};
  PyramidJob upper{.pyramid = job.pyramid, .task = job.task};
  for (int level = 0; level < kShardLevel; ++level) upper.pyramid.samples = upper.pyramid.samples / 2 + 1;
  const ivec2 count = pyramid.tileCount(kShardLevel);
  upper.finest.resize(size_t(count.y));
  world::Box{ivec2(0), count}.forEach(
      [&](ivec2 at) { upper.finest[size_t(at.y)].push_back(pyramid.record({kShardLevel, at}).file); });
  FF_TRY(const BuiltPyramid built, buildWhole(upper, site, progress));
  for (size_t i = pyramid.indexOf({kShardLevel}); const world::TileRecord& tile : built.pyramid.tiles)
    pyramid.tiles[i++].file = tile.file;
  return {};
}

}  // namespace

Result<BuiltPyramid> buildPyramid(const PyramidJob& job, SiteWriter& site, const Progress& progress) {
  bool made = false;
  const auto make = [&]() -> Result<BuiltPyramid> {
    made = true;
    std::optional<BuiltPyramid> shared = job.key == 0 ? std::nullopt : gatherShares(job, site);
    if (!shared) return buildWhole(job, site, progress);
    FF_CHECK(addLevelsAboveShares(job, shared->pyramid, site, progress));
    noteReuse(job, job.pyramid.tileCount(0).y, job.pyramid.tileCount(0).y, progress);
    return *std::move(shared);
  };
  Result<BuiltPyramid> built = job.key == 0 ? make() : site.cached<BuiltPyramid>(keyOfPart(job, kWholePyramid), make);
  if (!made) progress.note(concat(job.task, ": unchanged."));
  return built;
}

Status buildStrips(const PyramidJob& job, Shard shard, SiteWriter& site, const Progress& progress) {
  const int strips = job.pyramid.tileCount(0).y;
  const int64_t groups = job.pyramid.tileCount(kShardLevel).y;
  const auto start = [&](int index) { return std::min(int(groups * index / shard.count) << kShardLevel, strips); };
  const int first = start(shard.index), end = start(shard.index + 1);
  // With more shards than groups of strips, this is all that marks some folders as shards.
  if (first == end) return site.remember(keyOfPart(job, kWholePyramid - 1), Strip());
  FF_TRY(const BuiltPyramid built, buildRange(job, first, end, kShardLevel, site, progress));
  Share share{.endStrip = end, .voids = built.voids};
  for (size_t i = 0; i < built.pyramid.tiles.size(); ++i) {
    if (const world::TileRecord& tile = built.pyramid.tiles[i]; tile.low <= tile.high) share.tiles.push_back({i, tile});
  }
  return site.remember(keyOfShare(job, first), share);
}

}  // namespace farfield::builder
