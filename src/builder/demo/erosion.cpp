#include "builder/demo/erosion.h"

#include <algorithm>
#include <array>

#include "builder/demo/rounded_math.h"
#include "core/hash.h"

// The stream power law, solved implicitly along the drainage tree (Braun and Willett, 2013), on ever finer grids: the
// coarse ones settle the valleys in few steps, and the fine ones add their side valleys.

namespace farfield::builder {
namespace {

/// A stream's slope falls with this power of the area that it drains.
constexpr float kConcavity = 0.36f;
/// The share of what stands above the talus slope that falls in one step. The rest is left as crags.
constexpr float kCollapse = 0.3f;
/// Frozen ground stands steeper: twice as steep at this altitude as at sea level.
constexpr float kFirmingHeight = 1500;

/// Of an area in cells. Nearly all streams are small.
float streamPower(float area) {
  static const auto kSmall = [] {
    std::array<float, 1024> powers{};
    for (size_t i = 0; i < powers.size(); ++i) powers[i] = roundedPow(double(i), kConcavity);
    return powers;
  }();
  return area < float(kSmall.size()) ? kSmall[size_t(area)] : roundedPow(area, kConcavity);
}

class Landscape {
 public:
  Landscape(Raster<float> heights, const std::function<Bedrock(vec2)>& bedrockAt, float width, uint32_t seed)
      : heights_(std::move(heights)),
        seed_(seed),
        spacing_(width / float(heights_.size.x - 1)),
        cells_(heights_.pixels.size()) {
    for (int i = 0; i < std::ssize(cells_); ++i) {
      const Bedrock bedrock = bedrockAt(vec2(placeOf(i)) * spacing_ - width / 2);
      const bool onEdge = glm::any(glm::equal(placeOf(i) % (heights_.size - 1), ivec2(0)));
      cells_[i] = {bedrock.steepness, bedrock.talus, bedrock.creep, bedrock.isOutlet || onEdge};
      if (bedrock.isOutlet) heights_.pixels[i] = bedrock.baseLevel;
      // Roughness gives new streams somewhere to start.
      const float bump = valueNoise(vec2(placeOf(i)) / 2.7f, seed + uint32_t(heights_.size.x)) - 0.5f;
      if (!cells_[i].isFixed) heights_.pixels[i] += 3 * spacing_ * bedrock.steepness * bump;
    }
  }

  /// `pace` is the share of the way to balance that the smallest streams go.
  void erode(float pace) {
    findReceivers();
    gatherWater();
    std::vector<float>& height = heights_.pixels;
    const float toKilometres = roundedPow(1e3f / spacing_, 2 * kConcavity);
    for (auto i = order_.rbegin(); i != order_.rend(); ++i) {
      const Cell& cell = cells_[*i];
      if (cell.isFixed) continue;
      const float power = streamPower(cell.area), uplift = pace * spacing_ * cell.steepness * toKilometres;
      if (cell.receiver == *i) {
        height[*i] += std::min(uplift, spacing_ * cell.talus);
        continue;
      }
      const float below = height[cell.receiver], pull = pace * power * spacing_ / cell.run;
      const float cut = (height[*i] + uplift + pull * below) / (1 + pull);
      height[*i] = cut - kCollapse * std::max(cut - below - cell.talus * (1 + cut / kFirmingHeight) * cell.run, 0.0f);
    }
  }

  /// Soil creeps downhill, which rounds off what the grid's eight directions leave.
  void creep(float least) {
    const std::vector<float> before = heights_.pixels;
    const int row = heights_.size.x;
    for (int i = 0; i < std::ssize(cells_); ++i) {
      if (cells_[i].isFixed) continue;
      const float around = (before[i - 1] + before[i + 1] + before[i - row] + before[i + row]) / 4;
      heights_.pixels[i] = glm::mix(before[i], around, std::max(cells_[i].creep, least));
    }
  }

  [[nodiscard]] const Raster<float>& heights() const { return heights_; }

 private:
  struct Cell {
    float steepness = 0, talus = 0, creep = 0;
    bool isFixed = false;
    /// Where its water goes, which in a pit is itself, and how many metres away that is.
    int receiver = 0;
    float run = 0;
    /// In cells.
    float area = 0;
    int donors = 0;
  };

  [[nodiscard]] ivec2 placeOf(int index) const { return {index % heights_.size.x, index / heights_.size.x}; }

  void findReceivers() {
    const int row = heights_.size.x;
    const std::array steps{-1, 1, -row, row, -row - 1, -row + 1, row - 1, row + 1};
    for (int i = 0; i < std::ssize(cells_); ++i) {
      Cell& cell = cells_[i];
      cell.receiver = i;
      cell.area = 1;
      if (cell.isFixed) continue;
      // Each cell favours some ways at random, or all streams would run along the grid.
      uint32_t favours = hash(seed_ + uint32_t(i + row));
      float steepest = 0;
      for (size_t way = 0; way < steps.size(); ++way, favours >>= 4) {
        const float run = way < 4 ? spacing_ : std::numbers::sqrt2_v<float> * spacing_;
        const float fall = (heights_.pixels[i] - heights_.pixels[i + steps[way]]) / run * float(12 + (favours & 15));
        if (fall > steepest) std::tie(steepest, cell.receiver, cell.run) = std::tuple(fall, i + steps[way], run);
      }
      if (cell.receiver != i) ++cells_[cell.receiver].donors;
    }
  }

  /// Orders the cells so that each comes before its receiver.
  void gatherWater() {
    order_.clear();
    for (int source = 0; source < std::ssize(cells_); ++source) {
      for (int i = source; cells_[i].donors == 0;) {
        Cell& cell = cells_[i];
        order_.push_back(i);
        cell.donors = -1;
        if (cell.receiver == i) break;
        i = cell.receiver;
        cells_[i].area += cell.area;
        --cells_[i].donors;
      }
    }
    for (Cell& cell : cells_) cell.donors = 0;
  }

  Raster<float> heights_;
  uint32_t seed_;
  float spacing_;
  std::vector<Cell> cells_;
  std::vector<int> order_;
};

/// It also bends the coarse grid's straight valleys and ridges.
Raster<float> doubled(const Raster<float>& coarse, uint32_t seed) {
  Raster<float> fine(2 * coarse.size - 1);
  seed += uint32_t(fine.size.x);
  for (int y = 0; y < fine.size.y; ++y) {
    for (int x = 0; x < fine.size.x; ++x) {
      const vec2 turned = vec2(4 * x - 3 * y, 3 * x + 4 * y) / 36.0f;
      const vec2 bend = vec2(valueNoise(turned, seed), valueNoise(turned + 0.5f, seed + 1)) - 0.5f;
      fine.at(x, y) = sampleHeights(coarse, vec2(x, y) / 2.0f + 2.1f * bend);
    }
  }
  return fine;
}

}  // namespace

float sampleHeights(const Raster<float>& heights, vec2 position) {
  position = glm::clamp(position, vec2(0), vec2(heights.size - 1));
  const ivec2 cell = glm::min(ivec2(position), heights.size - 2);
  const vec2 f = position - vec2(cell);
  const auto row = [&](int y) { return glm::mix(heights.at(cell.x, y), heights.at(cell.x + 1, y), f.x); };
  return glm::mix(row(cell.y), row(cell.y + 1), f.y);
}

Raster<float> erodeLandscape(const std::function<Bedrock(vec2)>& bedrockAt, float width, int cells, uint32_t seed) {
  constexpr int kCoarsest = 64;
  Raster<float> heights(ivec2(kCoarsest + 1), bedrockAt(vec2(0)).baseLevel);
  for (int side = kCoarsest; side <= cells; side *= 2) {
    Landscape landscape(side == kCoarsest ? heights : doubled(heights, seed), bedrockAt, width, seed);
    for (int step = 0; step < 10'000 / side; ++step) {
      landscape.erode(side == kCoarsest ? 0.2f : 0.05f);
      landscape.creep(0);
    }
    landscape.creep(0.15f);
    heights = landscape.heights();
  }
  return heights;
}

}  // namespace farfield::builder
