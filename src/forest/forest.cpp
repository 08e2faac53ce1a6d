#include "forest/forest.h"

namespace farfield::forest {
namespace {

constexpr uint64_t kAtlasBytes = 110'000'000;
// WebGPU's default limit on a storage binding.
constexpr uint64_t kLargestBuffer = 128 << 20;
constexpr uint64_t kCrownBytesPerPixel = 12;

// Sizes on screen at a pixel_error of 1. A jump to the next tile moves a card of this size by about a pixel.
constexpr float kBlendPixels = 40;
// A mesh takes over once a texel of the atlas would span this many pixels.
constexpr float kMostPixelsPerTexel = 1.25f;
// Trees from this size are drawn first, and then hide the others.
constexpr float kOccluderPixels = 100;

}  // namespace

Forest::Forest(gpu::Device& device, stream::Site& site, const Settings& settings)
    : device_(device),
      settings_(settings),
      species_(site.manifest().species),
      resident_(device, site),
      atlases_(device, site, kAtlasBytes),
      lists_(device),
      meshes_(device, site, lists_),
      canopy_(site.manifest()),
      tally_(device.createBuffer("forest tally", sizeof(wgsl::ForestTally))) {}

void Forest::update(gpu::Frame& frame, const lighting::Lighting& lighting) {
  swaying_ = false;
  if (!active()) return;
  const View& view = frame.view;
  prepareCrowns(frame);
  const float canopyPixels = settings_.canopyPixels * view.pixelError;
  const bool classic = settings_.mode == Mode::Classic;
  // With no room for crowns, the canopy starts where cards end.
  const float smallestTree = crowns_ ? canopyPixels : 0.6f * settings_.crownPixels;
  resident_.update(frame, classic ? 1e6f : view.focal / smallestTree);

  const dvec3 eyeWhole = glm::floor(glm::clamp(view.eye, -1e9, 1e9));
  uniform_ = {.eyeWhole = eyeWhole,
              .pageCount = resident_.pageCount(),
              .eyeFraction = view.eye - eyeWhole,
              .wind = settings_.wind,
              .crownPixels = crowns_ ? settings_.crownPixels : 0,
              .blendPixels = kBlendPixels * view.pixelError};
  largestPixels_ = 0;
  meshSpecies_ = 0;
  for (uint32_t i = 0; i < species_.size(); ++i) uniform_.species[i] = prepareSpecies(i, view);

  atlases_.update(frame);
  canopy_.publish(frame, resident_, lighting.toSun());
  lists_.publish(frame.scope);
  impostor::defineBlend(frame.scope, settings_.blend);
  frame.scope.set("forest", frame.commands.uniform(uniform_)).set("forestTally", tally_);
  frame.scope.define("FOREST").define("WIND", settings_.wind > 0).define("CARD_DEPTH", lighting.shadows());
}

wgsl::ForestSpecies Forest::prepareSpecies(uint32_t index, const View& view) {
  const world::Species& kind = species_[index];
  const float size = sizeOf(kind);
  const float nearest = std::max(resident_.nearest(index) - kind.height * kind.scale.y, 1.0f);
  const float pixels = 1.1f * size * kind.scale.y * view.focal / nearest;
  largestPixels_ = std::max(largestPixels_, pixels);
  swaying_ = swaying_ || settings_.wind * kind.sway * pixels > 0.5f;
  const float sphereSizes = 2 * kind.atlas.radius / size;
  atlases_.need(index, pixels * sphereSizes / view.pixelError);

  wgsl::ForestSpecies prepared{.centreHeight = kind.atlas.centre.y,
                               .radius = kind.radius,
                               .height = kind.height,
                               .size = size,
                               .meshPixels = 1e30f,
                               .reach = resident_.reach(index),
                               .sway = kind.sway,
                               .tint = kind.tintOf(1) - 1.0f};
  const float texelPixels = kMostPixelsPerTexel * view.pixelError;
  const float meshPixels =
      std::max(float(kind.atlas.levels.back().tilePixels) * texelPixels / sphereSizes, kOccluderPixels);
  if (!settings_.meshes || settings_.mode == Mode::Classic || 1.5f * pixels < meshPixels) return prepared;
  meshes_.request(index);
  if (!meshes_.ready(index) || pixels < meshPixels) return prepared;
  meshSpecies_ |= 1U << index;
  prepared.meshPixels = meshPixels;
  prepared.lodPixels = size * texelPixels / glm::max(meshes_.lodErrors(index), 1e-6f);
  return prepared;
}

void Forest::prepareCrowns(gpu::Frame& frame) {
  const uint64_t bytes = kCrownBytesPerPixel * frame.view.size.x * frame.view.size.y;
  if (bytes > kLargestBuffer || settings_.mode == Mode::Classic) {
    crowns_ = {};
    return;
  }
  if (crowns_.size < bytes || crowns_.size > 4 * bytes + 256) crowns_ = device_.createBuffer("crowns", bytes);
  frame.commands.clear(crowns_.slice(0, bytes));
  frame.scope.set("crownSums", crowns_).set("crownPixelsOut", crowns_).set("crownPixels", crowns_).define("CROWNS");
}

void Forest::drawShadows(gpu::Frame& frame, const lighting::ShadowView& shadow) {
  gpu::Scope scope(&frame.scope);
  if (active()) {
    auto pass = frame.commands.compute("shadow culling");
    lists_.sort(frame, pass, scope.define("SHADOW_ROUND"), uniform_.pageCount,
                {.shadowClip = shadow.clipFromWorld, .toSun = shadow.toSun, .metresPerTexel = shadow.metresPerTexel});
  }
  auto pass = frame.commands.render("tree shadows", {.depth = shadow.depth, .clearDepth = 0});
  if (!active()) return;
  pass.use({.file = "forest/cards.wgsl", .vertex = "shadowVertex", .fragment = "shadowFragment"}, scope);
  lists_.draw(pass, DrawLists::kSmallCards);
}

void Forest::draw(gpu::Frame& frame, const gpu::Texture& depth, const gpu::Texture& surfaces) {
  if (!active()) return;
  gpu::RenderTargets targets{.colors = {surfaces}, .depth = depth};
  if (!frame.scope.defined("SURFACES")) targets.clearColor = vec4(0);
  frame.scope.define("SURFACES");
  gpu::Scope scope(&frame.scope);
  if (settings_.mode == Mode::Classic) {
    auto pass = frame.commands.render("trees", targets);
    pass.use({.file = "forest/cards.wgsl", .vertex = "blendedVertex", .fragment = "blendedFragment"},
             scope.define("EVERY_TREE"));
    frame.counts.cards = uniform_.pageCount * wgsl::kPageTrees;
    return lists_.drawCards(pass, uint32_t(frame.counts.cards));
  }

  scope.set("drawnDepth", depth).define("COUNTING", frame.counting);
  if (largestPixels_ >= kOccluderPixels) {
    drawRound(frame, scope, {kOccluderPixels, 1e30f}, targets);
    targets.clearColor.reset();
  }
  drawRound(frame, scope, {uniform_.crownPixels, kOccluderPixels}, targets);
  if (crowns_) drawCrowns(frame, scope);
  if (frame.counting) readTally(frame);
}

void Forest::drawRound(gpu::Frame& frame, gpu::Scope& scope, vec2 pixels, const gpu::RenderTargets& targets) {
  const bool occluders = pixels.x == kOccluderPixels;
  {
    auto pass = frame.commands.compute("tree culling");
    if (!occluders && settings_.occlusion) occlusion_.build(frame, pass, scope);
    lists_.sort(frame, pass, scope, uniform_.pageCount, {.pixels = pixels});
  }
  auto pass = frame.commands.render(occluders ? "near trees" : "trees", targets);
  if (occluders) meshes_.draw(frame, pass, scope, meshSpecies_);
  pass.use({.file = "forest/cards.wgsl", .vertex = "blendedVertex", .fragment = "blendedFragment"}, scope);
  lists_.draw(pass, DrawLists::kBlendedCards);
  if (pixels.x >= uniform_.blendPixels) return;
  pass.use({.file = "forest/cards.wgsl", .vertex = "smallVertex", .fragment = "smallFragment"}, scope);
  lists_.draw(pass, DrawLists::kSmallCards);
}

void Forest::drawCrowns(gpu::Frame& frame, gpu::Scope& scope) {
  {
    auto pass = frame.commands.compute("crowns");
    lists_.visit(frame, pass, scope, uniform_.pageCount, {}, {"forest/crowns.wgsl", "splatCrowns"});
    pass.dispatchPixels({"forest/crowns.wgsl", "resolveCrowns"}, scope, frame.view.size);
  }
  lists_.reset(frame.commands);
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

bool Forest::settled() const { return !active() || (resident_.settled() && atlases_.settled() && meshes_.settled()); }

}  // namespace farfield::forest
