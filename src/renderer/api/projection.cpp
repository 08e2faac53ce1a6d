#include "renderer/api/pick.h"

namespace farfield {
namespace {

/// The distance along the view's axis comes with it.
std::pair<Projection, float> projectionOf(const View& view, const Vec3& point) {
  const vec3 drawn = view.drawnPosition(toGlm(point));
  const float ahead = glm::dot(drawn, view.forward);
  const vec2 aside(glm::dot(drawn, view.right), -glm::dot(drawn, view.up));
  const vec2 uv = 0.5f + aside * view.focal / (std::max(std::abs(ahead), view.nearPlane) * vec2(view.size));
  const bool inView = ahead >= view.nearPlane && uv == glm::clamp(uv, 0.0f, 1.0f);
  return {{uv.x, uv.y, glm::length(drawn), inView, !inView}, ahead};
}

}  // namespace

Result<Projection> Renderer::projectNow(Vec3 point) const {
  if (!state_->gpu->drawn) return fail("nothing has been drawn yet");
  if (!isFinite(point)) return fail("a position is not a finite number");
  View view = View::of(state_->lastCamera, state_->lastSize);
  view.curvature = state_->gpu->scene.view().curvature;
  return projectionOf(view, point).first;
}

void Renderer::project(std::span<const Vec3> points, Answer<std::vector<Projection>> done) {
  const View& view = state_->gpu->scene.view();
  // What is drawn may be off by the pixel error, so a point shows if any pixel so near it sees that far.
  const float reach = std::ceil(view.pixelError);
  std::vector<Projection> projections;
  std::vector<vec2> pixels;
  std::vector<float> limits;
  for (const Vec3& point : points) {
    const auto projection = projectNow(point);
    if (!projection) return done(projection.error());
    projections.push_back(*projection);
    pixels.push_back(vec2(projection->u, projection->v) * vec2(view.size));
    constexpr float kSlack = 0.1f;
    limits.push_back(view.nearPlane /
                     std::max(projectionOf(view, point).second * (1 - 2 * reach / view.focal) - kSlack, 1e-6f));
  }
  if (points.empty()) return done(projections);
  renderer::readDepths(*state_, state_->gpu->scene.depth(), pixels, reach,
                       [=, done = std::move(done)](const Result<std::vector<float>>& depths) mutable {
                         if (!depths) return done(depths.error());
                         for (size_t i = 0; i < limits.size(); ++i) projections[i].hidden |= (*depths)[i] > limits[i];
                         done(std::move(projections));
                       });
}

}  // namespace farfield
