#include "forest/forest.h"

namespace farfield::forest {
namespace {

/// Atlases give way to the meshes of many species, which take about 5 MB each.
uint64_t atlasBytesFor(size_t species) { return uint64_t(1e6 * std::clamp(150 - 5.0 * double(species), 50.0, 90.0)); }

// Sizes on screen at a pixel_error of 1. A jump to the next tile moves a card of this size by about a pixel.
constexpr float kBlendPixels = 40;
// A mesh takes over once half a texel of the atlas, which is its error, would span a pixel.
constexpr float kMostPixelsPerTexel = 2;

}  // namespace

Forest::Forest(gpu::Device& device, stream::Site& site, const Settings& settings)
    : settings_(settings),
      species_(site.manifest().species),
      resident_(device, site),
      atlases_(device, site, atlasBytesFor(species_.size())),
      pages_(device),
      lists_(device),
      meshes_(device, site, lists_),
      canopy_(site.manifest()),
      layer_(device),
      tally_(device.createBuffer("forest tally", sizeof(wgsl::ForestTally))) {}

void Forest::update(gpu::Frame& frame, const lighting::Lighting& lighting) {
  swaying_ = lacksMesh_ = false;
  if (!active()) return;
  const View& view = frame.view;
  const bool classic = settings_.mode == Mode::Classic;
  const float canopyPixels = settings_.canopyPixels * view.pixelError;
  resident_.update(frame, classic ? 1e6f : view.focal / canopyPixels);

  const dvec3 eyeWhole = glm::floor(glm::clamp(view.eye, -1e9, 1e9));
  uniform_ = {.eyeWhole = eyeWhole,
              .pageCount = resident_.pageCount(),
              .eyeFraction = view.eye - eyeWhole,
              .wind = settings_.wind,
              .crownPixels = std::max(settings_.crownPixels, 1.5f * canopyPixels),
              .blendPixels = kBlendPixels * view.pixelError,
              .toSun = lighting.toSun()};
  meshesInView_ = {};
  for (uint32_t i = 0; i < species_.size(); ++i) uniform_.species[i] = prepareSpecies(i, frame);

  atlases_.update(frame);
  canopy_.publish(frame, resident_, lighting.toSun());
  pages_.startFrame(frame, uniform_.pageCount);
  lists_.startFrame(frame);
  layer_.startFrame(frame);
  impostor::defineBlend(frame.scope, settings_.blend);
  frame.scope.set("forest", frame.commands.uniform(uniform_)).set("forestTally", tally_);
  frame.scope.define("FOREST").define("WIND", settings_.wind > 0);
  lighting.surveyWoods(frame, {"forest/woods.wgsl", "surveyWoods"});
}

wgsl::ForestSpecies Forest::prepareSpecies(uint32_t index, const gpu::Frame& frame) {
  const View& view = frame.view;
  const world::Species& kind = species_[index];
  const float size = sizeOf(kind);
  const float nearest = std::max(resident_.nearest(index) - kind.height * kind.scale.y, 1.0f);
  const float pixels = 1.1f * size * kind.scale.y * view.focal / nearest;
  swaying_ = swaying_ || settings_.wind * kind.sway * pixels > 0.5f;
  const float sphereSizes = 2 * kind.atlas.radius / size;
  uniform_.largestRadius = std::max(uniform_.largestRadius, kind.atlas.radius * kind.scale.y);
  atlases_.need(index, pixels * sphereSizes / view.pixelError);

  wgsl::ForestSpecies prepared{.centreHeight = kind.atlas.centre.y,
                               .radius = kind.radius,
                               .height = kind.height,
                               .size = size,
                               .meshPixels = 1e30f,
                               .reach = resident_.reach(index),
                               .sway = kind.sway,
                               .typicalScale = kind.typicalScale(),
                               .tint = kind.tintOf(1) - 1.0f,
                               .canopyRow = canopy_.rowOf(index)};
  const float texelPixels = kMostPixelsPerTexel * view.pixelError;
  const float meshPixels =
      std::max(float(kind.atlas.levels.back().tilePixels) * texelPixels / sphereSizes, 2 * uniform_.blendPixels);
  if (!settings_.meshes || settings_.mode == Mode::Classic) return prepared;
  const bool close = pixels >= meshPixels;
  if (close || !frame.immediate) meshes_.request(index, close ? stream::kVisibleDetail : stream::kLater);
  lacksMesh_ |= close && meshes_.compiling(index, frame);
  if (!close || !meshes_.ready(index, frame)) return prepared;
  meshesInView_.any |= 1U << index;
  prepared.meshPixels = meshPixels;
  prepared.lodPixels = size * view.pixelError * 1.25f / glm::max(meshes_.lodErrors(index), 1e-6f);
  if (prepared.lodPixels.y >= meshPixels) meshesInView_.simplified |= 1U << index;
  return prepared;
}

void Forest::drawShadows(gpu::Frame& frame, const lighting::ShadowView& shadow) {
  if (!active()) {
    frame.commands.render("tree shadows", {.depth = shadow.depth, .clearDepth = 0});
    return;
  }
  lists_.drawShadows(frame, pages_, {.shadowClip = shadow.clipFromWorld, .metresPerTexel = shadow.metresPerTexel},
                     shadow.depth);
}

void Forest::draw(gpu::Frame& frame, const gpu::Texture& depth, const gpu::Texture& surfaces) {
  if (!active()) return;
  const auto rasterise = [&](const char* label) {
    gpu::RenderTargets targets{.colors = {surfaces}, .depth = depth};
    if (!frame.scope.defined("SURFACES")) targets.clearColor = vec4(0);
    frame.scope.define("SURFACES");
    return frame.commands.render(label, targets);
  };
  gpu::Scope scope(&frame.scope);
  scope.set("drawnDepth", depth);
  if (settings_.mode == Mode::Classic) {
    frame.counts.cards = uniform_.pageCount * wgsl::kPageTrees;
    {
      auto pass = rasterise("cards");
      lists_.drawClassic(pass, scope, uniform_.pageCount);
    }
    return TreeLayer::addCanopy(frame, scope, true);
  }

  scope.define("OCCLUSION", settings_.occlusion).define("COUNTING", frame.counting);
  {
    auto pass = frame.commands.compute("tree culling");
    occlusion_.build(frame, pass, scope);
    lists_.sort(frame, pass, scope, pages_, uniform_.crownPixels);
  }
  if (settings_.meshes) {
    auto pass = rasterise("tree meshes");
    meshes_.draw(frame, pass, scope, meshesInView_);
  }
  {
    auto pass = frame.commands.compute("cards");
    layer_.addCards(frame, pass, scope);
  }
  {
    auto pass = frame.commands.compute("crowns");
    occlusion_.rebuildCoarse(frame, pass, scope);
    layer_.addCrowns(frame, pass, scope, pages_);
  }
  TreeLayer::addCanopy(frame, scope, false);
  if (frame.counting) readTally(frame);
}

void Forest::readTally(gpu::Frame& frame) {
  frame.commands.read(tally_.slice(0, sizeof(wgsl::ForestTally)), [counted = counted_](const Result<Bytes>& bytes) {
    if (bytes) *counted = gpu::valuesOf<wgsl::ForestTally>(*bytes).front();
  });
  frame.commands.clear(tally_);
  frame.counts.meshTriangles = counted_->meshTriangles;
  frame.counts.meshes = counted_->meshes;
  frame.counts.cards = counted_->cards;
  frame.counts.crowns = counted_->crowns;
}

bool Forest::settled() const {
  return !active() || (resident_.settled() && atlases_.settled() && meshes_.settled() && !lacksMesh_);
}

}  // namespace farfield::forest
