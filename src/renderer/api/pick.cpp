#include "renderer/api/pick.h"

#include "renderer/api/world_state.h"
#include "solids/obstacles.h"

namespace farfield::renderer {
namespace {

dvec3 positionOfPixel(const View& view, uvec2 pixel, float depth) {
  const dvec3 drawn = dvec3(view.ray(vec2(pixel) + 0.5f)) * double(view.nearPlane / depth);
  return view.eye + drawn + dvec3(0, view.curvature * glm::dot(xz(drawn), xz(drawn)), 0);
}

Pick pickOf(const world::Manifest& manifest, const world::Solid& solid, dvec3 position) {
  const world::Prop* prop = solid.prop();
  // The types are in the order of the forms.
  return {toVec3(position), std::nullopt,
          PickedSolid{PickedSolid::Type(solid.form.index()), solid.id,
                      prop ? manifest.props[prop->model].name : std::string()}};
}

/// `tolerance` is how far the drawn scene may be from the true one, in metres.
std::optional<std::optional<Pick>> identify(World& world, dvec3 position, dvec3 direction, double tolerance) {
  constexpr double kWidestCrown = 20;
  const auto ground = world.groundNow(position.x, position.z);
  const auto trees = world.state().treesNear(xz(position), kWidestCrown);
  solids::Obstacles near;
  stream::Site& site = world.state().site;
  const dvec3 from = position - 2 * tolerance * direction;
  if (!ground || !trees || !near.gather(site.manifest(), site.edits(), site, from, from, 4 * tolerance))
    return std::nullopt;
  const auto [ray, solid] = near.raycast(from, direction, 4 * tolerance);
  if (solid && (ray.position.y >= ground->position.y || !near.volumes().empty()))
    return pickOf(site.manifest(), *solid, ray.position);
  if (ray.hit && !solid) return Pick{toVec3(ray.position)};
  if (position.y - ground->position.y <= tolerance) return Pick{ground->position};
  // An impostor, or a part that has moved, is not quite where the mesh is.
  for (const auto& item : near.items()) {
    const world::Prop* prop = item.solid->prop();
    if (!prop) continue;
    const auto box = world::Clearing::of(item.solid->position, *prop, site.manifest().props[prop->model].whole);
    if (box.outside(xz(position)) <= tolerance && position.y <= box.top + tolerance)
      return pickOf(site.manifest(), *item.solid, position);
  }
  for (const PlacedTree& tree : *trees) {
    const bool inside = glm::distance(xz(tree.position), xz(position)) <= tree.crownRadius + tolerance &&
                        position.y <= tree.position.y + tree.height + tolerance;
    if (inside) return Pick{toVec3(position), tree};
  }
  return Pick{ground->position};
}

}  // namespace

void readDepths(Renderer::State& state, const gpu::Texture& depth, std::span<const vec2> pixels, float reach,
                Answer<std::vector<float>> done) {
  constexpr size_t kGroup = 64;
  const gpu::Buffer buffer = state.gpu->device.createBuffer("picked pixels", pixels);
  gpu::Commands commands(state.gpu->device);
  gpu::Scope scope;
  scope.set("pickedDepths", depth).set("pickedReach", commands.uniform(reach)).set("pickedPixels", buffer);
  commands.compute("pick").dispatch({"renderer/api/pick.wgsl", "readDepths"}, scope,
                                    uint32_t((pixels.size() + kGroup - 1) / kGroup));
  commands.read(buffer, [weak = std::weak_ptr(state.world), done = std::move(done)](const Result<Bytes>& bytes) {
    const auto alive = weak.lock();
    if (!alive) return;
    if (!bytes) return done(bytes.error());
    const auto pairs = gpu::valuesOf<float>(*bytes);
    std::vector<float> depths;
    for (size_t i = 0; i < pairs.size(); i += 2) depths.push_back(pairs[i]);
    done(std::move(depths));
  });
}

void pickFromDepth(Renderer::State& state, dvec2 uv, Answer<std::optional<Pick>> done) {
  gpu::Device& device = state.gpu->device;
  const auto target = [&](WGPUTextureFormat format) {
    return device.createTexture({"pick", format, state.lastSize, WGPUTextureUsage_RenderAttachment});
  };
  View view = View::of(state.lastCamera, state.lastSize);
  const Output output{
      target(WGPUTextureFormat_RGBA8Unorm), target(WGPUTextureFormat_Depth32Float), {0, view.nearPlane}};
  state.gpu->scene.draw({.camera = state.lastCamera,
                         .output = output,
                         .seconds = state.hostSeconds - state.pausedSeconds,
                         .counting = state.shown.counting,
                         .sketch = state.shown.sketch});
  const View& drawn = state.gpu->scene.view();
  view.curvature = drawn.curvature;
  view.pixelError = drawn.pixelError * view.focal / drawn.focal;

  const uvec2 pixel = glm::min(uvec2(uv * dvec2(view.size)), view.size - 1U);
  const std::array pixels{vec2(pixel)};
  readDepths(state, output.depth, pixels, 0,
             [=, &open = *state.world, done = std::move(done)](const Result<std::vector<float>>& depths) {
               if (!depths) return done(depths.error());
               const float depth = depths->front();
               // A ray that misses the water meets it at a huge distance, not an infinite one.
               constexpr float kSkyDepth = 1e-12f;
               if (depth < kSkyDepth) return done(std::optional<Pick>());
               const dvec3 position = positionOfPixel(view, pixel, depth);
               const double tolerance = 0.05 + view.pixelError * glm::distance(position, view.eye) / view.focal;
               open.state().ask<std::optional<Pick>>(
                   [=, &open] { return identify(open, position, glm::normalize(position - view.eye), tolerance); },
                   done);
             });
}

}  // namespace farfield::renderer
