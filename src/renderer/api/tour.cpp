#include "renderer/api/tour.h"

#include <algorithm>

#include "core/view.h"

namespace farfield::renderer {

Tour::Tour(std::vector<world::Viewpoint> points) : points_(std::move(points)), arrivals_{0} {
  for (world::Viewpoint& point : points_) point.at = View::of(point.camera(), {1, 1}).forward;
  for (size_t i = 1; i < points_.size(); ++i) {
    const double metres = glm::distance(points_[i - 1].eye, points_[i].eye);
    arrivals_.push_back(arrivals_.back() + std::clamp(0.3 * std::sqrt(metres), 3.0, 20.0));
  }
}

Camera Tour::cameraAt(double seconds) const {
  const size_t last = points_.size() - 1;
  const size_t from = size_t(std::ranges::upper_bound(arrivals_, std::max(seconds, 0.0)) - arrivals_.begin()) - 1;
  const size_t to = std::min(from + 1, last);
  const double span = arrivals_[to] - arrivals_[from];
  const double t = span > 0 ? (seconds - arrivals_[from]) / span : 0;

  // A cubic Hermite curve. Its speed at a point is that of the slower leg there, or a short leg would overshoot.
  const auto curve = [&](dvec3 world::Viewpoint::* member) {
    const auto leg = [&](size_t i) {
      return (points_[i + 1].*member - points_[i].*member) / (arrivals_[i + 1] - arrivals_[i]);
    };
    const auto velocity = [&](size_t i) {
      if (i == 0 || i == last) return dvec3(0);
      const double before = glm::length(leg(i - 1)), after = glm::length(leg(i));
      return (leg(i - 1) * after + leg(i) * before) / std::max(before + after, 1e-9);
    };
    return glm::mix(points_[from].*member, points_[to].*member, t * t * (3 - 2 * t)) +
           span * t * (1 - t) * ((1 - t) * velocity(from) - t * velocity(to));
  };
  const dvec3 eye = curve(&world::Viewpoint::eye);
  return {toVec3(eye), toVec3(eye + curve(&world::Viewpoint::at))};
}

}  // namespace farfield::renderer
