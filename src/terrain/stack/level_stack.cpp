#include "terrain/stack/level_stack.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace farfield::terrain {
namespace {

constexpr const char* kFillShader = "terrain/stack/fill.wgsl";
/// How many cells from a sample it still affects the next finer level, through cubic filters and normals.
constexpr int kSampleInfluence = 3;
/// Of a level that does not show yet.
constexpr int kComingBlocksPerFrame = 2048;

}  // namespace

LevelStack::LevelStack(gpu::Device& device, stream::Site& site, const world::Pyramid& pyramid)
    : device_(device),
      site_(site),
      terrain_(site.manifest().terrain),
      pyramid_(pyramid),
      tiles_(site, pyramid),
      pool_(device, pyramid, holdsHeights(), std::min<size_t>(tiles_.mostMorphing(), pyramid.tiles.size())),
      blank_(device.createTexture({.label = "no coarser level"})),
      sampler_(device.createSampler({.repeat = true})) {}

void LevelStack::allocate(const StackPlan& plan) {
  plan_ = plan;
  // All that shows is filled at once.
  finestFilled_ = plan.finestLevel;
  levels_.clear();
  uint32_t texels = 0;
  for (int number = plan.finestLevel; number <= tiles_.topLevel(); ++number) {
    const Box cells = cellsOf(pyramid_, number);
    const int side = number < plan.finestLayered ? plan.narrowSide : plan.side;
    const bool wide = (plan.wideLevels >> (number - plan.finestLevel) & 1) != 0;
    const Window window = wide ? Window::widened(cells, side) : Window(cells, side);
    levels_.push_back({.number = number, .samples = window, .start = texels});
    texels += uint32_t(window.side() * window.side());
    levels_.back().uneditedStart = plan.edited && number >= 0 ? texels : levels_.back().start;
    texels += levels_.back().uneditedStart - levels_.back().start;
  }
  if (!plan.edited) edits_.reset();
  if (plan.edited && !edits_) edits_ = std::make_unique<EditTables>(device_, site_, plan.finestLevel);
  const auto layerWindow = [&](int number) { return Window(cellsOf(pyramid_, number), plan.side); };
  firstWhole_ = plan.finestLayered;
  while (!layerWindow(firstWhole_).whole()) ++firstWhole_;
  lastLayered_ = std::max(firstWhole_, pyramid_.levels() - 1);

  if (holdsHeights()) heights_ = device_.createBuffer("terrain heights", texels * sizeof(float));
  texture_ =
      device_.createTexture({.label = holdsHeights() ? "terrain normals" : "terrain paint",
                             .format = holdsHeights() ? WGPUTextureFormat_RGBA8Snorm : WGPUTextureFormat_RGBA8Unorm,
                             .size = uvec2(std::bit_ceil(uint32_t(layerWindow(plan.finestLayered).side()))),
                             .usage = WGPUTextureUsage_StorageBinding,
                             .layers = uint32_t((lastLayered_ - plan.finestLayered + 1) * groups())});
  for (uint32_t layer = 0; layer < texture_.layers; ++layer) {
    Level& owner = level(plan.finestLayered + int(layer) / groups());
    owner.layers.push_back(device_.view(texture_, {.layer = layer}));
    if (holdsHeights()) owner.normals = layerWindow(owner.number);
  }
}

void LevelStack::Level::mark(const Box& texels) {
  samples.mark(texels);
  if (normals) normals->mark(texels.grown(1));
}

Box LevelStack::texelsOf(world::TileKey key) const {
  const Box own{key.at * pyramid_.tileCells, (key.at + 1) * pyramid_.tileCells};
  const ivec2 first(glm::equal(key.at, ivec2(0))), last(glm::equal(key.at + 1, pyramid_.tileCount(key.level)));
  return {own.low - first * Window::kBlockSide, own.high + last * Window::kBlockSide};
}

void LevelStack::markComputed(const Box& texels) {
  const Box reached = texels.grown(kSampleInfluence).within(cellsOf(pyramid_, 0).grown(Window::kBlockSide));
  for (int number = plan_.finestLevel; number < 0; ++number) level(number).mark(reached.coarsened(number));
}

void LevelStack::markChanged(world::TileKey key) {
  Box changed = texelsOf(key);
  level(key.level).mark(changed);
  if (key.level == 0) markComputed(changed);
  // A finer level changes with it, except where that level's own tiles are wholly in.
  for (int number = key.level - 1; number >= 0 && !changed.empty(); --number) {
    Level& finer = level(number);
    const Box reached = std::exchange(changed, {}).grown(kSampleInfluence).coarsened(-1).within(finer.samples.texels());
    if (reached.empty()) return;
    if (finer.normals) finer.normals->mark(reached);
    tiles_.tilesSupplying(number, reached).forEach([&](ivec2 at) {
      const Resident* resident = tiles_.find({number, at});
      if (resident && resident->share == 1) return;
      const Box part = reached.within(texelsOf({number, at}));
      finer.mark(part);
      if (number == 0) markComputed(part);
      changed = changed.joined(part);
    });
  }
}

void LevelStack::addPiece(Batch& batch, const Box& blocks, wgsl::StackPiece piece) {
  piece.firstBlock = blocks.low;
  piece.columns = uint32_t(blocks.size().x);
  piece.firstGroup = batch.groups;
  if (batch.groups == 0) batch.pieces.x = uint32_t(pieces_.size());
  pieces_.push_back(piece);
  batch.pieces.y = uint32_t(pieces_.size());
  batch.groups += uint32_t(blocks.area());
}

void LevelStack::addSamplePieces(Level& level, const Box& blocks) {
  if (level.number < 0) return addPiece(level.sampleBatch, blocks);
  const Box texels = blocks.coarsened(-Window::kBlockShift);
  tiles_.tilesSupplying(level.number, texels).forEach([&](ivec2 at) {
    const Box part = texels.within(texelsOf({level.number, at}));
    wgsl::StackPiece piece;
    if (const Resident* resident = tiles_.find({level.number, at})) {
      const ivec2 corner = at * pyramid_.tileCells;
      piece.share = resident->share;
      piece.cutting = pool_.cut(resident->tile, {part.low - corner, part.high - corner}, resident->share < 1);
      piece.cutting.origin += corner;
    }
    addPiece(level.sampleBatch, part.coarsened(Window::kBlockShift), piece);
  });
}

void LevelStack::listPieces() {
  pieces_.clear();
  for (Level& level : levels_) {
    const bool coming = level.number < finestFilled_;
    int budget = kComingBlocksPerFrame;
    const auto take = [&](Window& window) { return coming ? window.takeMarked(budget) : window.takeMarked(); };
    level.sampleBatch = level.normalBatch = {};
    for (const Box& blocks : take(level.samples)) {
      if (holdsHeights() || !level.layers.empty()) addSamplePieces(level, blocks);
    }
    for (const Box& blocks : level.normals&& level.samples.filled() ? take(*level.normals) : std::vector<Box>())
      addPiece(level.normalBatch, blocks);
  }
  if (finestFilled_ == plan_.finestLevel) return;
  const Level& next = level(finestFilled_ - 1);
  if (!next.samples.texels().empty() && next.samples.filled() && (!next.normals || next.normals->filled()))
    --finestFilled_;
}

void LevelStack::fill(gpu::Frame& frame, gpu::ComputePass& pass, const gpu::Scope& scope, const Level& level) const {
  const Level& source = this->level(std::clamp(level.number + 1, 0, tiles_.topLevel()));
  wgsl::StackFill fill{
      .own = level.described(),
      .source = source.described(),
      .edits = edits_ ? edits_->frameAround({}) : wgsl::EditFrame(),
      .sourceCells = cellsOf(pyramid_, source.number).high,
      .spacing = pyramid_.spacing,
      .level = level.number,
      .hasCoarserLayer = level.number < lastLayered_ ? 1U : 0U,
      .detailStrength = terrain_.detail.strength,
      .detailOctaves = std::clamp(-level.number, 0, terrain_.detail.octaves(pyramid_.spacing)),
      .ribStrength = plan_.ribs,
      .ribOctaves = level.number == plan_.finestLayered ? 0 : std::clamp(-level.number, 0, kRibOctaves),
      .shift = uint32_t(level.number - plan_.finestLevel),
      .toUnedited = level.uneditedStart - level.start,
  };
  fill.source.start = source.uneditedStart;
  const auto run = [&](std::string_view entry, const Batch& batch, const gpu::Scope& inputs) {
    if (batch.groups == 0) return;
    fill.pieces = batch.pieces;
    pass.dispatch({kFillShader, entry}, gpu::Scope{&inputs}.set("stackFill", frame.commands.uniform(fill)),
                  batch.groups);
  };
  if (holdsHeights()) run("fillHeights", level.sampleBatch, scope);
  for (size_t group = 0; group < level.layers.size(); ++group) {
    gpu::Scope layers{&scope};
    layers.set("coarserLayer", level.number < lastLayered_ ? this->level(level.number + 1).layers[group] : blank_);
    layers.set("filledNormals", level.layers[group]).set("filledPaint", level.layers[group]);
    fill.channelGroup = int(group);
    holdsHeights() ? run("fillNormals", level.normalBatch, layers) : run("fillPaint", level.sampleBatch, layers);
  }
}

void LevelStack::updateEdits(std::span<const world::Change> revised, std::vector<world::Change>& changed) {
  // Filtering a stroke into coarser levels spreads it by up to this many of their cells.
  constexpr int kEditInfluence = 5;
  std::vector<Box> windows;
  windows.reserve(levels_.size());
  for (const Level& level : levels_) windows.push_back(level.samples.texels());
  outdated_ = edits_->update(windows, revised);
  for (size_t late = revised.size(); late < outdated_.size(); ++late) changed.push_back(outdated_[late].change);
  std::erase_if(outdated_, [](const Outdated& part) { return (part.change.kinds & world::kEditsHeights) == 0; });
  for (const auto& [change, coarsest] : outdated_) {
    for (int number = plan_.finestLevel; number <= coarsest; ++number) {
      level(number).mark(cellsTouching(pyramid_, number, change.region).grown(kEditInfluence));
    }
  }
  revision_ += outdated_.size();
}

// A computed level takes several frames to fill, so it is begun a little before it shows. After a jump they all wait
// until the ground has moved into place, or they would be filled anew in each of those frames.
int LevelStack::showDownTo(float wanted) {
  constexpr float kLevelsPerFrame = 0.34f, kHeadStart = 0.4f;
  const int needed = std::min(int(std::floor(wanted)), 0);
  const int early = std::clamp(int(std::floor(wanted - kHeadStart)), plan_.finestLevel, 0);
  finestFilled_ = tiles_.landing() ? 0 : tiles_.fresh() ? needed : std::max(finestFilled_, early);
  float least = float(finestFilled_);
  if (withholding_ && !tiles_.fresh()) least = std::max(least, std::min(finestShown_, 0.0f) - kLevelsPerFrame);
  revision_ += withholding_ ? 1 : 0;
  withholding_ = least > wanted;
  finestShown_ = std::max(wanted, least);
  if (tiles_.landing() || tiles_.fresh()) return finestFilled_;
  return std::max(finestFilled_ - 1, early);
}

gpu::Scope LevelStack::upload() {
  const size_t bytes = std::bit_ceil(std::max<size_t>(pieces_.size(), 256)) * sizeof(wgsl::StackPiece);
  if (bytes > pieceBuffer_.size) pieceBuffer_ = device_.createBuffer("terrain pieces", bytes);
  if (!pieces_.empty()) device_.write(pieceBuffer_, pieces_);
  gpu::Scope scope = pool_.upload();
  scope.set("stackPieces", pieceBuffer_).set("filledHeights", heights_).set("groundSampler", sampler_);
  scope.define("TERRAIN_DETAIL", terrain_.detail.strength > 0).define("TERRAIN_HELD_STEPS", terrain_.heldSteps);
  scope.define("TERRAIN_SMOOTH_COAST", terrain_.heldSteps && terrain_.smoothCoast);
  scope.define("EDITS", plan_.edited).define("TERRAIN_RIBS", plan_.ribs > 0);
  if (edits_) scope.add(edits_->scope());
  return scope;
}

bool LevelStack::prepare(gpu::Frame& frame) {
  return frame.prepare({kFillShader, "fillHeights"},
                       upload().set("stackFill", frame.commands.uniform(wgsl::StackFill())));
}

void LevelStack::update(gpu::Frame& frame, const StackPlan& plan, float nearestGround,
                        std::span<const world::Change> revised, std::vector<world::Change>& changed) {
  if (plan != plan_) {
    allocate(plan);
    changed.push_back({world::kEditsAll, pyramid_.extent()});
  }
  // Seen from beyond its reach, a level would be a small patch of cells smaller than pixels.
  const double reach = Window::reachOf(plan.side) * widestSpacing(pyramid_);
  const float wanted =
      std::clamp(float(std::log2(std::max(nearestGround / reach, 1e-9))), float(plan.finestLevel), float(lastLayered_));

  std::vector<Box> texels;
  texels.reserve(levels_.size());
  const dvec2 eye = cellAt(pyramid_, xz(frame.view.eye));
  for (const Level& level : levels_) texels.push_back(level.samples.texelsAround(eye * std::exp2(-level.number)));
  const auto arrived = tiles_.update(frame, std::span(texels).subspan(-plan.finestLevel), std::max(int(wanted), 0));
  const int finestComputed = showDownTo(wanted);
  compiled_ = compiled_ || !holdsHeights() || prepare(frame);
  if (!ready()) return;
  if (!std::exchange(begun_, true)) changed.push_back({kinds(), pyramid_.extent()});

  for (Level& level : levels_) {
    // Tiles are kept for one level more than is shown. So is its window, or they would all be uploaded at once.
    const bool held = level.number >= (level.number < 0 ? finestComputed : int(finestShown_) - 1);
    const auto around = [&](const Window& window) {
      return held ? window.texelsAround(eye * std::exp2(-level.number)) : Box{};
    };
    level.samples.moveTo(around(level.samples));
    // The normals at the old rim lacked their neighbours.
    if (level.normals) level.normals->moveTo(around(*level.normals), 1);
  }
  for (const world::TileKey key : arrived) {
    markChanged(key);
    const Box reached = texelsOf(key).grown(kSampleInfluence);
    const dvec2 cell = pyramid_.spacing * std::exp2(key.level);
    changed.push_back(
        {kinds(), {pyramid_.origin + dvec2(reached.low) * cell, pyramid_.origin + dvec2(reached.high) * cell}});
  }
  revision_ += arrived.size();
  if (edits_) updateEdits(revised, changed);
  listPieces();
  const gpu::Scope scope = upload();
  if (pieces_.empty()) return;
  auto pass = frame.commands.compute("terrain fill");
  for (auto level = levels_.rbegin(); level != levels_.rend(); ++level) fill(frame, pass, scope, *level);
}

wgsl::StackShape LevelStack::describe(const View& view, wgsl::GroundStacks& stacks, int& count) const {
  const int levelZero = count - plan_.finestLevel;
  const dvec2 eye = cellAt(pyramid_, xz(view.eye));
  for (const Level& level : levels_) {
    const dvec2 wrapped = glm::mod(eye * std::exp2(-level.number), double(wgsl::kStackPeriod));
    stacks.levels[count++] = level.described(wrapped);
  }
  return {.low = pyramid_.extent().low - xz(view.eye),
          .high = pyramid_.extent().high - xz(view.eye),
          .cellsPerMetre = 1.0 / pyramid_.spacing,
          .perReach = 1.0f / float(Window::reachOf(plan_.side)),
          .perNarrowReach = 1.0f / float(Window::reachOf(plan_.narrowSide)),
          .finest = finestShown_,
          .whole = float(firstWhole_),
          .firstLayered = float(plan_.finestLayered),
          .lastLayered = float(lastLayered_),
          .levelZero = levelZero,
          .groups = groups(),
          .perTextureSide = 1.0f / float(texture_.size.x),
          .coarsest = float(tiles_.topLevel())};
}

}  // namespace farfield::terrain
