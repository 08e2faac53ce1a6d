#include "import/raster/void_fill.h"

#include <algorithm>
#include <atomic>
#include <memory>
#include <mutex>

#include "import/raster/membrane.h"

// One overview of the whole source settles the large voids. The finer levels are relaxed from it, and need only a
// margin around the window that is read.
namespace farfield::import {
namespace {

constexpr int64_t kMaxOverviewSamples = 2048 * 2048;
constexpr int kWindowSweeps = 8;

/// Per cell, the mean of the samples that lie on the rim of a void, and their number. Ground behind the rim, such as
/// the hills around a lake, must not count. A cell without any is one of these two.
using Knowledge = Raster<vec2>;
constexpr vec2 kAllVoid{NAN, 0}, kAllKnown{0, 0};

bool isVoid(float value) { return std::isnan(value); }

bool hasVoid(const Samples& samples) {
  // Counted rather than searched, which vectorises.
  return std::ranges::count_if(samples.pixels, [](float value) { return isVoid(value); }) > 0;
}

Knowledge knowledgeOf(const Samples& samples) {
  Knowledge cells(samples.size, kAllKnown);
  for (int y = 0; y < samples.size.y; ++y) {
    for (int x = 0; x < samples.size.x; ++x) {
      if (!isVoid(samples.at(x, y))) continue;
      cells.at(x, y) = kAllVoid;
      for (const ivec2 side : {ivec2(-1, 0), ivec2(1, 0), ivec2(0, -1), ivec2(0, 1)}) {
        const ivec2 at = glm::clamp(ivec2(x, y) + side, ivec2(0), samples.size - 1);
        if (!isVoid(samples.at(at.x, at.y))) cells.at(at.x, at.y) = {samples.at(at.x, at.y), 1};
      }
    }
  }
  return cells;
}

template <class Pixel>
Raster<Pixel> rowsOf(const Raster<Pixel>& all, int first, int count) {
  Raster<Pixel> rows({all.size.x, count});
  std::copy_n(&all.at(0, first), rows.pixels.size(), rows.pixels.begin());
  return rows;
}

Knowledge halved(const Knowledge& fine) {
  Knowledge coarse((fine.size + 1) / 2);
  for (int y = 0; y < coarse.size.y; ++y) {
    for (int x = 0; x < coarse.size.x; ++x) {
      vec2 sum{0};
      for (const ivec2 child : {ivec2(0, 0), ivec2(1, 0), ivec2(0, 1), ivec2(1, 1)}) {
        const vec2 cell =
            fine.at(std::min(2 * x + child.x, fine.size.x - 1), std::min(2 * y + child.y, fine.size.y - 1));
        if (cell.y > 0) sum += vec2(cell.x * cell.y, cell.y);
      }
      coarse.at(x, y) = sum.y > 0 ? vec2(sum.x / sum.y, sum.y) : fine.at(2 * x, 2 * y);
    }
  }
  return coarse;
}

/// Starts from the solution of the next coarser level, and relaxes the voids. Cells that are all known become NaN.
Samples refined(const Knowledge& cells, const Samples& coarse) {
  Samples values(cells.size, NAN);
  std::vector<ivec2> open;
  for (int y = 0; y < cells.size.y; ++y) {
    for (int x = 0; x < cells.size.x; ++x) {
      if (cells.at(x, y).y > 0) values.at(x, y) = cells.at(x, y).x;
      if (!isVoid(cells.at(x, y).x)) continue;
      const ivec2 near(x / 2, y / 2), far = glm::clamp(near + ivec2(x % 2, y % 2) * 2 - 1, ivec2(0), coarse.size - 1);
      const auto row = [&](int at) { return glm::mix(coarse.at(near.x, at), coarse.at(far.x, at), 0.25f); };
      const float between = glm::mix(row(near.y), row(far.y), 0.25f);
      values.at(x, y) = isVoid(between) ? coarse.at(near.x, near.y) : between;
      open.emplace_back(x, y);
    }
  }
  // In the order of a chessboard's colours, no cell waits for the one before it, and no direction is favoured.
  std::ranges::stable_partition(open, [](ivec2 at) { return (at.x + at.y) % 2 == 0; });
  for (int sweep = 0; sweep < kWindowSweeps; ++sweep) {
    for (const ivec2 at : open) {
      const ivec2 before = glm::max(at - 1, 0), after = glm::min(at + 1, cells.size - 1);
      values.at(at.x, at.y) = (values.at(before.x, at.y) + values.at(after.x, at.y) + values.at(at.x, before.y) +
                               values.at(at.x, after.y)) /
                              4;
    }
  }
  return values;
}

Samples solvedBelow(const Knowledge& cells, int levels, const Samples& overview) {
  return levels == 0 ? overview
                     : refined(cells, levels == 1 ? overview : solvedBelow(halved(cells), levels - 1, overview));
}

class VoidFiller {
 public:
  VoidFiller(Grid source, Progress progress, SeaFinder findSea)
      : source_(std::move(source)), progress_(std::move(progress)), findSea_(std::move(findSea)) {
    while ((int64_t(source_.size.x) * source_.size.y >> 2 * levels_) > kMaxOverviewSamples) ++levels_;
  }

  Result<Samples> read(const Window& window) {
    FF_TRY(Samples samples, source_.read(window));
    if (!hasVoid(samples)) return samples;
    std::call_once(solved_, [&] { overview_ = solveOverview(); });
    FF_CHECK(overview_);
    const ivec2 pieces = divideRoundingUp(window.size(), ivec2(1024));
    FF_CHECK(forEachInParallel(pieces.x * pieces.y, [&](int i) {
      const ivec2 first = window.first + ivec2(i % pieces.x, i / pieces.x) * 1024;
      return fillPiece(Window{first, first + 1024}.within(window), samples, window.first);
    }));
    return samples;
  }

  [[nodiscard]] uint64_t voids() const { return voids_; }

 private:
  Result<Grid> solveOverview() {
    Knowledge cells(divideRoundingUp(source_.size, ivec2(1 << levels_)));
    uint64_t voids = 0;
    dvec2 sumAndCount{0};
    for (int top = 0; top < source_.size.y; top += 256) {
      const Window rows = Window{{0, top}, {source_.size.x, top + 256}}.within(source_.whole());
      const Window around = rows.grown(1).within(source_.whole());
      FF_TRY(const Samples band, source_.read(around));
      for (const float value : rowsOf(band, top - around.first.y, rows.size().y).pixels) {
        voids += isVoid(value) ? 1 : 0;
        if (std::abs(value) > 0) sumAndCount += dvec2(value, 1);
      }
      Knowledge part = rowsOf(knowledgeOf(band), top - around.first.y, rows.size().y);
      for (int level = 0; level < levels_; ++level) part = halved(part);
      std::ranges::copy(part.pixels, &cells.at(0, top >> levels_));
      progress_.step("Finding voids", double(rows.end.y) / source_.size.y);
    }
    if (voids == uint64_t(source_.size.x) * uint64_t(source_.size.y)) return nothingButVoids();
    voids_ = voids;
    return gridInMemory(solvedWhole(cells, sumAndCount.x / std::max(sumAndCount.y, 1.0)));
  }

  Samples solvedWhole(const Knowledge& cells, double mean) {
    VoidOverview overview{Samples(cells.size), 1 << levels_, mean};
    std::vector<float>& values = overview.cells.pixels;
    std::ranges::transform(cells.pixels, values.begin(), [](vec2 cell) { return cell.x; });
    sea_ = findSea_ ? findSea_(overview) : Raster<uint8_t>(cells.size);
    for (size_t i = 0; i < values.size(); ++i) values[i] = sea_.pixels[i] ? 0 : values[i];
    spanWithMembrane(overview.cells);
    for (size_t i = 0; i < values.size(); ++i) values[i] = cells.pixels[i] == kAllKnown ? NAN : values[i];
    return std::move(overview.cells);
  }

  Status fillPiece(const Window& piece, Samples& samples, ivec2 samplesFirst) const {
    Samples part(piece.size());
    copyOverlap(samples, samplesFirst, part, piece.first);
    if (!hasVoid(part)) return {};
    const Window coarse =
        Window{piece.first >> levels_, (piece.end >> levels_) + 1}.grown(kWindowSweeps).within(overview_->whole());
    const Window fine = Window{coarse.first << levels_, coarse.end << levels_}.within(source_.whole());
    FF_TRY(const Samples around, source_.read(fine));
    FF_TRY(const Samples overview, overview_->read(coarse));
    Knowledge cells = knowledgeOf(around);
    for (int y = 0; y < cells.size.y; ++y) {
      for (int x = 0; x < cells.size.x; ++x) {
        if (sea_.at((fine.first.x + x) >> levels_, (fine.first.y + y) >> levels_)) cells.at(x, y) = {0, 1};
      }
    }
    Samples spanned(piece.size());
    copyOverlap(solvedBelow(cells, levels_, overview), fine.first, spanned, piece.first);
    for (size_t i = 0; i < part.pixels.size(); ++i) {
      if (isVoid(part.pixels[i])) part.pixels[i] = spanned.pixels[i];
    }
    copyOverlap(part, piece.first, samples, samplesFirst);
    return {};
  }

  Grid source_;
  Progress progress_;
  SeaFinder findSea_;
  /// How many times the overview is halved.
  int levels_ = 0;
  std::once_flag solved_;
  Result<Grid> overview_;
  Raster<uint8_t> sea_;
  std::atomic<uint64_t> voids_ = 0;
};

}  // namespace

Error nothingButVoids() { return fail("every sample is nodata. Check that the file covers the area that you meant."); }

FilledGrid fillVoids(Grid source, const Progress& progress, SeaFinder findSea) {
  const ivec2 size = source.size;
  const auto filler = std::make_shared<VoidFiller>(std::move(source), progress, std::move(findSea));
  return {{size, [filler](const Window& window) { return filler->read(window); }},
          [filler] { return filler->voids(); }};
}

}  // namespace farfield::import
