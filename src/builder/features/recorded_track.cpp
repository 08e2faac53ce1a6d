#include "builder/features/recorded_track.h"

#include <algorithm>

namespace farfield::builder {
namespace {

/// In metres.
constexpr double kLongestPause = 200, kShortestJump = 200;
/// A jump is so many times the usual step, and the way from before it to after it.
constexpr double kJumpRatio = 10;

double medianStepOf(std::span<const import::Line> lines) {
  std::vector<double> steps;
  for (const import::Line& line : lines) {
    for (size_t i = 1; i < line.size(); ++i) steps.push_back(glm::distance(line[i - 1], line[i]));
  }
  if (steps.empty()) return 0;
  std::ranges::nth_element(steps, steps.begin() + std::ssize(steps) / 2);
  return steps[steps.size() / 2];
}

bool isOnEdge(dvec2 point, const Region& world) {
  const dvec2 margin = glm::min(point - world.low, world.high - point);
  return std::min(margin.x, margin.y) < 0.02;
}

}  // namespace

MendedTrack mendTrack(std::vector<import::Line> stretches, const Region& world) {
  const double jump = std::max(kShortestJump, kJumpRatio * medianStepOf(stretches));
  MendedTrack mended;
  for (import::Line& stretch : stretches) {
    // What is left of a jump out of the world, as to longitude and latitude zero.
    const auto leaps = [&](dvec2 end, dvec2 next) { return isOnEdge(end, world) && glm::distance(end, next) > jump; };
    const bool leapsIn = stretch.size() > 2 && leaps(stretch[0], stretch[1]);
    const bool leapsOut = stretch.size() > 2 && leaps(stretch.back(), stretch[stretch.size() - 2]);
    mended.strayFixes += leapsOut || (leapsIn && mended.lines.empty());
    const std::span points = std::span(stretch).first(stretch.size() - leapsOut).subspan(leapsIn);
    if (mended.lines.empty() || glm::distance(mended.lines.back().back(), points.front()) > kLongestPause)
      mended.lines.emplace_back();
    import::Line& line = mended.lines.back();
    for (size_t i = 0; i < points.size(); ++i) {
      const bool isBetween = !line.empty() && i + 1 < points.size();
      const double away = isBetween ? glm::distance(line.back(), points[i]) : 0;
      const bool isStray = away > jump && away > kJumpRatio * glm::distance(line.back(), points[i + 1]);
      mended.strayFixes += isStray;
      if (!isStray && (line.empty() || line.back() != points[i])) line.push_back(points[i]);
    }
  }
  std::erase_if(mended.lines, [](const import::Line& line) { return line.size() < 2; });
  return mended;
}

}  // namespace farfield::builder
