#include "import/raster/void_fill.h"

#include <algorithm>
#include <atomic>
#include <memory>
#include <mutex>
#include <optional>

// Laplace's equation is solved from coarse to fine (cascadic multigrid). One overview of the whole source settles the
// large voids; the finer levels need only a margin around the window that is read.
namespace farfield::import {
namespace {

constexpr int64_t kMaxOverviewSamples = 2048 * 2048;
constexpr int kOverviewSweeps = 24, kWindowSweeps = 8;

/// Per cell, the mean of the known samples, and their share.
using Knowledge = Raster<vec2>;

bool isVoid(float value) { return std::isnan(value); }

bool hasVoid(const Samples& samples) {
  // Counted rather than searched, which vectorises.
  return std::ranges::count_if(samples.pixels, [](float value) { return isVoid(value); }) > 0;
}

Knowledge knowledgeOf(const Samples& samples) {
  Knowledge cells(samples.size);
  std::ranges::transform(samples.pixels, cells.pixels.begin(),
                         [](float v) { return isVoid(v) ? vec2(0) : vec2(v, 1); });
  return cells;
}

Knowledge halved(const Knowledge& fine) {
  Knowledge coarse((fine.size + 1) / 2);
  for (int y = 0; y < coarse.size.y; ++y) {
    for (int x = 0; x < coarse.size.x; ++x) {
      vec2 sum{0};
      for (const ivec2 child : {ivec2(0, 0), ivec2(1, 0), ivec2(0, 1), ivec2(1, 1)}) {
        const vec2 cell =
            fine.at(std::min(2 * x + child.x, fine.size.x - 1), std::min(2 * y + child.y, fine.size.y - 1));
        sum += vec2(cell.x * cell.y, cell.y);
      }
      if (sum.y > 0) coarse.at(x, y) = {sum.x / sum.y, sum.y / 4};
    }
  }
  return coarse;
}

/// Starts from the solution of the next coarser level, and relaxes the cells that are not wholly known.
Samples refined(const Knowledge& cells, const Samples& coarse, int sweeps) {
  Samples values(cells.size);
  std::vector<ivec2> open;
  for (int y = 0; y < cells.size.y; ++y) {
    for (int x = 0; x < cells.size.x; ++x) {
      values.at(x, y) = cells.at(x, y).x;
      if (cells.at(x, y).y == 1) continue;
      const ivec2 near(x / 2, y / 2), far = glm::clamp(near + ivec2(x % 2, y % 2) * 2 - 1, ivec2(0), coarse.size - 1);
      const auto row = [&](int at) { return glm::mix(coarse.at(near.x, at), coarse.at(far.x, at), 0.25f); };
      values.at(x, y) = glm::mix(row(near.y), row(far.y), 0.25f);
      open.emplace_back(x, y);
    }
  }
  // In the order of a chessboard's colours, no cell waits for the one before it, and no direction is favoured.
  std::ranges::stable_partition(open, [](ivec2 at) { return (at.x + at.y) % 2 == 0; });
  for (int sweep = 0; sweep < sweeps; ++sweep) {
    for (const ivec2 at : open) {
      const ivec2 before = glm::max(at - 1, 0), after = glm::min(at + 1, cells.size - 1);
      const float around = (values.at(before.x, at.y) + values.at(after.x, at.y) + values.at(at.x, before.y) +
                            values.at(at.x, after.y)) /
                           4;
      // The mean of a cell that is partly known belongs off its centre, so it counts for less than its share.
      const vec2 cell = cells.at(at.x, at.y);
      values.at(at.x, at.y) = glm::mix(around, cell.x, cell.y * cell.y);
    }
  }
  return values;
}

Samples solvedWhole(const Knowledge& cells) {
  if (cells.size == ivec2(1)) return Samples({1, 1}, cells.at(0, 0).x);
  return refined(cells, solvedWhole(halved(cells)), kOverviewSweeps);
}

Samples solvedBelow(const Knowledge& cells, int levels, const Samples& overview) {
  return refined(cells, levels == 1 ? overview : solvedBelow(halved(cells), levels - 1, overview), kWindowSweeps);
}

class VoidFiller {
 public:
  VoidFiller(Grid source, Progress progress) : source_(std::move(source)), progress_(std::move(progress)) {
    while ((int64_t(source_.size.x) * source_.size.y >> 2 * levels_) > kMaxOverviewSamples) ++levels_;
  }

  Result<Samples> read(const Window& window) {
    FF_TRY(Samples samples, source_.read(window));
    if (!hasVoid(samples)) return samples;
    std::call_once(surveyed_, [&] { overview_ = solveOverview(); });
    FF_CHECK(overview_);
    if (levels_ == 0) return overview_->read(window);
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
    FF_CHECK(forEachBand(source_, 1 << levels_, [&](const Samples& band, int firstRow) {
      voids += uint64_t(std::ranges::count_if(band.pixels, isVoid));
      Knowledge part = knowledgeOf(band);
      for (int level = 0; level < levels_; ++level) part = halved(part);
      std::ranges::copy(part.pixels, &cells.at(0, firstRow >> levels_));
      progress_.step("Finding voids", double(firstRow + band.size.y) / source_.size.y);
    }));
    if (voids == uint64_t(source_.size.x) * uint64_t(source_.size.y)) return nothingButVoids();
    voids_ = voids;
    return gridInMemory(solvedWhole(cells));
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
    copyOverlap(solvedBelow(knowledgeOf(around), levels_, overview), fine.first, part, piece.first);
    copyOverlap(part, piece.first, samples, samplesFirst);
    return {};
  }

  Grid source_;
  Progress progress_;
  /// How many times the overview is halved.
  int levels_ = 0;
  std::once_flag surveyed_;
  Result<Grid> overview_;
  std::atomic<uint64_t> voids_ = 0;
};

}  // namespace

Error nothingButVoids() { return fail("every sample is nodata. Check that the file covers the area that you meant."); }

FilledGrid fillVoids(Grid source, const Progress& progress) {
  const ivec2 size = source.size;
  const auto filler = std::make_shared<VoidFiller>(std::move(source), progress);
  return {{size, [filler](const Window& window) { return filler->read(window); }},
          [filler] { return filler->voids(); }};
}

}  // namespace farfield::import
