#include "builder/terrain/pyramid_builder.h"

#include <algorithm>
#include <mutex>

#include "builder/terrain/surface_error.h"
#include "core/hash.h"
#include "import/parallel.h"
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
    built_.pyramid.tiles.assign(job.pyramid.totalTiles(), {.low = INFINITY, .high = -INFINITY});
  }

  /// Makes what the strip completes of the first `levels` levels.
  Status addStrip(int strip, int levels) {
    const int end = (strip + 1) * cells_;
    for (int level = levels - 1; level >= 0; --level) FF_CHECK(rows_.extend(level, (end >> level) + 1));
    FF_CHECK(addFinestTiles(strip, levels));
    const bool last = strip + 1 == job_.pyramid.tileCount(0).y;
    for (int level = 0; level < levels && (last || (strip + 1) % (1 << level) == 0); ++level) {
      if (level > 0) FF_CHECK(addCoarseTiles(level, strip >> level));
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
      world::TileRecord& above = record({level, tile >> level});
      above.low = std::min(above.low, world::valueOf(job_.pyramid, low));
      above.high = std::max(above.high, world::valueOf(job_.pyramid, high));
      above.error = std::max(above.error, error);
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

Result<BuiltPyramid> buildRange(const PyramidJob& job, int first, int end, int levels, SiteWriter& site,
                                const Progress& progress) {
  PyramidBuilder builder(job, site, first, end);
  for (int strip = first; strip < end; ++strip) {
    FF_CHECK(builder.addStrip(strip, levels));
    progress.step(job.task, double(strip + 1 - first) / (end - first));
  }
  if (builder.reusedStrips() > 0) {
    progress.note(
        concat(job.task, ": reused ", builder.reusedStrips(), " of ", end - first, " strips from earlier work."));
  }
  return builder.built();
}

}  // namespace

Result<BuiltPyramid> buildPyramid(const PyramidJob& job, SiteWriter& site, const Progress& progress) {
  bool made = false;
  const auto make = [&] {
    made = true;
    return buildRange(job, 0, job.pyramid.tileCount(0).y, job.pyramid.levels(), site, progress);
  };
  Result<BuiltPyramid> built = job.key == 0 ? make() : site.cached<BuiltPyramid>(keyOfPart(job, kWholePyramid), make);
  if (!made) progress.note(concat(job.task, ": unchanged."));
  return built;
}

Status buildStrips(const PyramidJob& job, Shard shard, SiteWriter& site, const Progress& progress) {
  const int64_t strips = job.pyramid.tileCount(0).y;
  const auto start = [&](int index) { return int(strips * index / shard.count); };
  FF_CHECK(buildRange(job, start(shard.index), start(shard.index + 1), 1, site, progress));
  // With more shards than strips, this is all that marks some folders as shards.
  return site.remember(keyOfPart(job, kWholePyramid - 1), Strip());
}

}  // namespace farfield::builder
