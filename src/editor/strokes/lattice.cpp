#include "editor/strokes/lattice.h"

namespace farfield::editor {
namespace {

glm::dvec4 splineWeights(double t) {
  const double s = 1 - t;
  return glm::dvec4(s * s * s, 4 + t * t * (3 * t - 6), 4 + s * s * (3 * s - 6), t * t * t) / 6.0;
}

glm::dvec4 splineSlopes(double t) {
  const double s = 1 - t;
  return glm::dvec4(-s * s, t * (3 * t - 4), s * (4 - 3 * s), t * t) / 2.0;
}

}  // namespace

double Lattice::at(ivec2 node) {
  const ivec2 chunk = node >> chunkShift_, within = node & ((1 << chunkShift_) - 1);
  Recent& recent = recent_[2 * size_t(chunk.y & 1) + size_t(chunk.x & 1)];
  if (!recent.values || recent.chunk != chunk) {
    std::vector<double>& values = chunks_[uint64_t(uint32_t(chunk.x)) << 32 | uint32_t(chunk.y)];
    if (values.empty()) values = fill_(world::Box{chunk, chunk + 1}.coarsened(-chunkShift_));
    recent = {chunk, values.data()};
  }
  return recent.values[(size_t(within.y) << chunkShift_) + size_t(within.x)];
}

dvec2 Lattice::moveTo(dvec2 position) {
  const dvec2 nodes = glm::clamp(position / spacing_, -1e9, 1e9);
  const ivec2 cell = glm::floor(nodes);
  if (cell != cell_) {
    for (int i = 0; i < 16; ++i) around_[i / 4][i % 4] = at(cell + ivec2(i % 4, i / 4) - 1);
    cell_ = cell;
  }
  return nodes - dvec2(cell);
}

double Lattice::smoothAt(dvec2 position) {
  const dvec2 f = moveTo(position);
  return glm::dot(around_ * splineWeights(f.y), splineWeights(f.x));
}

dvec2 Lattice::gradientAt(dvec2 position) {
  const dvec2 f = moveTo(position);
  return dvec2(glm::dot(around_ * splineWeights(f.y), splineSlopes(f.x)),
               glm::dot(around_ * splineSlopes(f.y), splineWeights(f.x))) /
         spacing_;
}

}  // namespace farfield::editor
