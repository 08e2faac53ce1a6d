#include "forest/tree_layer.h"

#include <utility>

#include "forest/canopy.layout.h"
#include "forest/cards.layout.h"
#include "forest/grain.h"
#include "forest/occlusion.layout.h"

namespace farfield::forest {
namespace {

static_assert(wgsl::kMaxCards <= 1 << 16, "lists hold cards in 16 bits");

uvec2 squaresOf(uvec2 size) { return divideRoundingUp(size, uvec2(wgsl::kDepthTexelPixels)); }
uvec2 stretchesOf(uvec2 size) { return divideRoundingUp(size, uvec2(1, wgsl::kSearchedRows)); }

}  // namespace

void TreeLayer::resize(uvec2 size) {
  const auto words = [&](const char* label, uint64_t count) {
    return device_.createBuffer(label, count * sizeof(uint32_t));
  };
  const uvec2 squares = squaresOf(size);
  layer_ = device_.createTexture({.label = "tree layer",
                                  .format = WGPUTextureFormat_R32Uint,
                                  .size = size,
                                  .usage = WGPUTextureUsage_StorageBinding,
                                  .layers = 3});
  cardBits_ = words("card bits", uint64_t(squares.x + squares.y) * wgsl::kMaxCards / 32);
  cardLists_ = words("card lists", uint64_t(squares.x) * squares.y * wgsl::kListWords);
  opticalDepths_ = words("crown optical depths", uint64_t(size.x) * size.y);
  keys_ = words("crown keys", uint64_t(size.x) * size.y);
  if (cardTiles_) return;
  constexpr uint64_t kTiles = wgsl::kMaxCards + wgsl::kMaxBlendedCards * wgsl::kMostExtraTiles;
  cardTiles_ = device_.createBuffer("card tiles", kTiles * sizeof(wgsl::CardTile));
  cardOutlines_ = device_.createBuffer("card outlines", wgsl::kMaxCards * sizeof(wgsl::CardOutline));
  grain_ = makeGrain(device_);
  sampler_ = device_.createSampler({.linearMips = false});
  grainSampler_ = device_.createSampler({.repeat = true, .linearMips = false});
}

void TreeLayer::startFrame(gpu::Frame& frame) {
  if (layer_.size != frame.view.size) resize(frame.view.size);
  frame.commands.clear(cardBits_);
  // Only with shadows does it go on to hold the woods.
  if (std::exchange(holdsWoods_, frame.scope.defined("SHADOWS"))) frame.commands.clear(opticalDepths_);
  frame.scope.set("treeLayer", layer_).set("treeLayerOut", layer_);
  frame.scope.set("cardTiles", cardTiles_).set("cardTilesOut", cardTiles_).set("cardOutlines", cardOutlines_);
  frame.scope.set("cardGrain", grain_).set("grainSampler", grainSampler_).set("wholeMipSampler", sampler_);
  frame.scope.set("cardBits", cardBits_)
      .set("cardBitsOut", cardBits_)
      .set("cardLists", cardLists_)
      .set("cardListsOut", cardLists_);
  frame.scope.set("crownOpticalDepths", opticalDepths_).set("crownKeys", keys_);
  frame.scope.set("pixelWoods", opticalDepths_).set("pixelWoodsOut", opticalDepths_);
}

void TreeLayer::addCards(gpu::Frame& frame, gpu::ComputePass& pass, const gpu::Scope& scope) const {
  // The cards' number grows with the picture's area, and a software adapter pays for every idle invocation.
  const uvec2 squares = squaresOf(frame.view.size);
  pass.dispatch({"forest/card_setup.wgsl", "setUpCards"}, scope, squares.x * squares.y / 64 + 1);
  pass.dispatchPixels({"forest/card_setup.wgsl", "listCards"}, scope, squares);
  pass.dispatch({"forest/cards.wgsl", "blendCards"}, scope, uvec3(divideRoundingUp(squares, uvec2(1, 4)), 1));
}

void TreeLayer::addCrowns(gpu::Frame& frame, gpu::ComputePass& pass, gpu::Scope& scope, PageCulling& pages) const {
  pages.cull(frame, pass, scope, {});
  pages.visitTrees(pass, scope, "forest/crowns.wgsl", 2048);
  pass.dispatchPixels({"forest/crowns.wgsl", "resolveCrowns"}, scope, stretchesOf(frame.view.size));
}

void TreeLayer::addCanopy(gpu::Frame& frame, const gpu::Scope& scope, bool alone) {
  auto pass = frame.commands.compute("canopy");
  if (alone) pass.dispatchPixels({"forest/far_trees.wgsl", "clearLayer"}, scope, frame.view.size);
  pass.dispatchPixels({"forest/far_trees.wgsl", "addCanopy"}, scope, stretchesOf(frame.view.size));
}

}  // namespace farfield::forest
