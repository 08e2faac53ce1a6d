#include "forest/forest.h"

namespace farfield::forest {
namespace {

/// Atlases give way to the meshes of many species, which take about 5 MB each.
uint64_t atlasBytesFor(size_t species) { return uint64_t(1e6 * std::clamp(150 - 5.0 * double(species), 50.0, 90.0)); }

// Sizes on screen at a pixel_error of 1. A jump to the next tile moves a card of this size by about a pixel.
constexpr float kBlendPixels = 40;
// A mesh takes over once half a texel of the atlas, which is its error, would span a pixel.
constexpr float kMostPixelsPerTexel = 2;
/// Undergrowth stands alone in the open, where it would be missed, and is cheap to keep for longer.
constexpr vec2 kReachFactors{1, 2};
/// Irrational, and unrelated to each other.
constexpr dvec2 kPhaseSteps{0.6180339887, 0.7548776662};

}  // namespace

Forest::Forest(gpu::Device& device, stream::Site& site, const Settings& settings)
    : settings_(settings),
      species_(site.manifest().species),
      canopy_(site.manifest()),
      resident_(device, site),
      atlases_(device, site, atlasBytesFor(species_.size())),
      pages_(device),
      lists_(device),
      meshes_(device, site, lists_),
      occlusion_(device),
      wholeMipSampler_(device.createSampler({.linearMips = false})),
      tally_(device.createBuffer("forest tally", sizeof(wgsl::ForestTally))) {}

Woods Forest::update(gpu::Frame& frame, const terrain::Ground& ground, const lighting::Illumination& light,
                     bool shown) {
  swaying_ = lacksMesh_ = cardsNear_ = false;
  Woods woods{.shown = shown && active()};
  woods.scope.define("FOREST", woods.shown);
  if (!woods.shown) canopy_.forget();
  for (const world::Change& change : ground.revised) {
    if ((change.kinds & world::kEditsRules) != 0) canopy_.readRules();
    resident_.refresh(change);
  }
  if (!active()) return woods;

  const View& view = frame.view;
  const float canopyPixels = settings_.canopyPixels * view.pixelError;
  // At the sides of a wide picture, trees are this many times taller than at its middle, and wider by its square.
  // It must not waver with the jitter or the direction, or trees would be planned again, and never settle.
  const float cornerRay = glm::length(vec3(vec2(view.size) / (2 * view.focal), 1));
  const float stretch = std::max(wgsl::kUnstretchedCosine * cornerRay, 1.0f);
  const float reachPerMetre = settings_.mode == Mode::Classic ? 1e6f : view.focal * stretch / canopyPixels;
  // The near band of shading has no canopy.
  const float leastReach = cornerRay * light.shadowReach / wgsl::kCanopyStart;
  std::vector<float> wanted;
  wanted.reserve(species_.size());
  for (uint32_t i = 0; i < species_.size(); ++i)
    wanted.push_back(std::max(reachPerMetre * (canopy_.sizes() * kReachFactors)[canopy_.storeyOf(i)], leastReach));
  drawing_ = resident_.update(frame, wanted);

  const dvec3 eyeWhole = glm::floor(glm::clamp(view.eye, -1e9, 1e9));
  uniform_ = {.eyeWhole = eyeWhole,
              .eyeFraction = view.eye - eyeWhole,
              .wind = settings_.wind,
              .crownPixels = std::max(settings_.crownPixels, 1.5f * canopyPixels),
              .blendPixels = kBlendPixels * view.pixelError,
              .phases = glm::fract(double(frame.noiseSeed) * kPhaseSteps),
              .toSun = light.toSun,
              .mostStretch = stretch * stretch,
              .tintDirection = world::Species{.tintVariation = 1}.tintOf(1) - 1.0f};
  meshesInView_ = {};
  const vec2 storeyReaches = reaches();
  for (uint32_t i = 0; i < species_.size(); ++i)
    uniform_.species[i] = prepareSpecies(i, frame, storeyReaches[canopy_.storeyOf(i)]);
  woods.scope.add(atlases_.update(frame));
  if (!woods.shown) return woods;
  uniform_.atlasTexels = atlases_.size();

  woods.scope.add(canopy_.update(frame, ground, light.toSun, storeyReaches));
  woods.scope.set("forest", frame.commands.uniform(uniform_)).set("wholeMipSampler", wholeMipSampler_);
  const TreePool::InView inView = resident_.pool().inView(view, std::max(storeyReaches.x, storeyReaches.y));
  pages_.startFrame(frame, inView.pages, resident_.pool().usedPages());
  drawing_.add(lists_.startFrame(frame, settings_.mode == Mode::Classic ? 0 : inView.trees)).set("forestTally", tally_);
  drawing_.define("WIND", settings_.wind > 0).define("TREE_MESHES", settings_.meshes);
  drawing_.define("OCCLUSION", settings_.occlusion).define("COUNTING", frame.counting);
  impostor::defineBlend(drawing_, settings_.blend);
  return woods;
}

vec2 Forest::reaches() const {
  vec2 least(INFINITY);
  for (uint32_t i = 0; i < species_.size(); ++i) {
    float& reach = least[canopy_.storeyOf(i)];
    reach = std::min(reach, resident_.reach(i));
  }
  return {least.x, std::isfinite(least.y) ? least.y : least.x};
}

wgsl::ForestSpecies Forest::prepareSpecies(uint32_t index, const gpu::Frame& frame, float reach) {
  const View& view = frame.view;
  const world::Species& kind = species_[index];
  const float size = sizeOf(kind);
  const float nearest = std::max(resident_.nearest(index) - kind.height * kind.scale.y, 1.0f);
  const float pixels = 1.1f * size * kind.scale.y * view.focal * uniform_.mostStretch / nearest;
  swaying_ = swaying_ || settings_.wind * kind.sway * pixels > 0.5f;
  cardsNear_ |= pixels >= uniform_.crownPixels;
  const float sphereSizes = 2 * kind.atlas.radius / size;
  atlases_.need(index, pixels * sphereSizes / view.pixelError);

  wgsl::ForestSpecies prepared{.centreHeight = kind.atlas.centre.y,
                               .radius = kind.radius,
                               .height = kind.height,
                               .size = size,
                               .meshPixels = 1e30f,
                               .reach = reach,
                               .sway = kind.sway,
                               .tintVariation = kind.tintVariation,
                               .autumn = uint32_t(kind.autumn)};
  const float texelPixels = kMostPixelsPerTexel * view.pixelError;
  const float sharpPixels = float(kind.atlas.levels.back().tilePixels) * texelPixels / sphereSizes;
  // Cards dither their outlines, which suits leaves, but shows as stripes on a rock or a wall.
  const float meshPixels = kind.atlas.solid() ? uniform_.blendPixels : std::max(sharpPixels, 2 * uniform_.blendPixels);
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

lighting::Caster Forest::caster(gpu::Frame& frame, const Woods& woods) {
  return [&](const lighting::ShadowView& shadow) {
    return lists_.castShadows(frame, {&frame.scope, &woods.scope, &drawing_}, pages_, shadow);
  };
}

void Forest::draw(gpu::Frame& frame, const Woods& woods, const gpu::RenderTargets& targets) {
  const gpu::Scope scope{&frame.scope, &woods.scope, &drawing_};
  if (settings_.mode == Mode::Classic) {
    const uint32_t pages = resident_.pool().usedPages();
    frame.counts.cards = pages * wgsl::kPageTrees;
    auto pass = frame.commands.render("cards", targets);
    return lists_.drawPool(pass, scope, pages);
  }
  gpu::Scope hiding;
  {
    auto pass = frame.commands.compute("tree culling");
    hiding = occlusion_.build(frame, pass, targets.depth);
    lists_.sort(frame, pass, {&scope, &hiding}, pages_, uniform_.crownPixels);
  }
  if (settings_.meshes) {
    auto pass = frame.commands.render("tree meshes", targets);
    meshes_.draw(frame, pass, scope, meshesInView_);
  }
  {
    auto pass = frame.commands.render("cards", targets);
    lists_.drawCards(pass, scope, settings_.blend != impostor::Blend::ThreeTiles);
  }
  {
    auto pass = frame.commands.compute("crown culling");
    if (cardsNear_) hiding = occlusion_.build(frame, pass, targets.depth);
    DrawLists::listCrowns(frame, pass, {&scope, &hiding}, pages_);
  }
  {
    auto pass = frame.commands.render("crowns", targets);
    lists_.drawCrowns(pass, scope);
  }
  if (frame.counting) readTally(frame);
}

void Forest::readTally(gpu::Frame& frame) {
  frame.commands.copy(lists_.crownCount(), tally_.slice(offsetof(wgsl::ForestTally, crowns), sizeof(uint32_t)));
  frame.commands.read(tally_.slice(0, sizeof(wgsl::ForestTally)), [counted = counted_](const Result<Bytes>& bytes) {
    if (bytes) *counted = gpu::valuesOf<wgsl::ForestTally>(*bytes).front();
  });
  frame.commands.clear(tally_);
  frame.counts.meshTriangles += counted_->meshTriangles;
  frame.counts.meshes += counted_->meshes;
  frame.counts.cards = counted_->cards;
  frame.counts.crowns = counted_->crowns;
}

bool Forest::settled() const {
  return !active() ||
         (resident_.settled() && atlases_.settled() && meshes_.settled() && canopy_.settled() && !lacksMesh_);
}

}  // namespace farfield::forest
