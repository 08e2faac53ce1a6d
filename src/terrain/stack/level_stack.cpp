#include "terrain/stack/level_stack.h"

#include <algorithm>
#include <bit>

namespace farfield::terrain {
namespace {

constexpr const char* kFillShader = "terrain/stack/fill.wgsl";
/// How many cells from a tile its samples still affect finer levels, through cubic filters and normals.
constexpr int kTileInfluence = 5;
constexpr float kKeepHeights = -1;

size_t valuesPerTile(const world::Pyramid& pyramid) {
  const size_t side = pyramid.tileCells + 1 + 2 * world::Tile::kApron;
  return side * side * size_t(pyramid.channels);
}

}  // namespace

LevelStack::LevelStack(gpu::Device& device, stream::Site& site, const world::Pyramid& pyramid)
    : device_(device),
      terrain_(site.manifest().terrain),
      pyramid_(pyramid),
      tiles_(site, pyramid),
      pool_(device, std::min<size_t>(2 * tiles_.mostMorphing(), pyramid.tiles.size() + 3)),
      blank_(device.createTexture({.label = "no coarser level"})) {}

void LevelStack::allocate(const StackPlan& plan) {
  plan_ = plan;
  levels_.clear();
  uint32_t texels = 0;
  for (int number = plan.finestLevel; number <= tiles_.topLevel(); ++number) {
    const Window window(cellsOf(pyramid_, number), number < plan.finestLayered ? plan.narrowSide : plan.side);
    levels_.push_back({number, window, texels});
    texels += uint32_t(window.side() * window.side());
  }
  firstWhole_ = plan.finestLayered;
  while (!window(firstWhole_).whole()) ++firstWhole_;
  lastLayered_ = std::max(firstWhole_, pyramid_.levels() - 1);

  if (holdsHeights()) heights_ = device_.createBuffer("terrain heights", texels * sizeof(float));
  blocks_ = device_.createBuffer("terrain blocks", (texels >> 2 * Window::kBlockShift) * sizeof(wgsl::StackBlock));
  texture_ =
      device_.createTexture({.label = holdsHeights() ? "terrain normals" : "terrain paint",
                             .format = holdsHeights() ? WGPUTextureFormat_RGBA8Snorm : WGPUTextureFormat_RGBA8Unorm,
                             .size = uvec2(window(plan.finestLayered).side()),
                             .usage = WGPUTextureUsage_StorageBinding,
                             .layers = uint32_t((lastLayered_ - plan.finestLayered + 1) * groups())});
  for (uint32_t layer = 0; layer < texture_.layers; ++layer) {
    levels_[plan.finestLayered - plan.finestLevel + int(layer) / groups()].layers.push_back(
        device_.view(texture_, {.layer = layer}));
  }
}

void LevelStack::markChanged(world::TileKey key) {
  const Box own = Box{key.at * pyramid_.tileCells, (key.at + 1) * pyramid_.tileCells};
  const Box affected = own.grown(kTileInfluence).within(cellsOf(pyramid_, key.level).grown(2));
  for (Level& level : levels_) {
    if (level.number > key.level) break;
    // Tiles at the world's edge also supply the texels beyond it, hence the margin on their own level too.
    level.window.mark(affected.coarsened(level.number - key.level),
                      level.number == key.level ? Window::Need::Fill : Window::Need::Refresh);
  }
}

bool LevelStack::listBlocks() {
  std::vector<wgsl::StackBlock> blocks;
  std::vector<std::shared_ptr<const world::Tile>> read;
  const int tileShift = std::countr_zero(uint32_t(pyramid_.tileCells)) - Window::kBlockShift;
  for (Level& level : levels_) {
    level.firstBlock = uint32_t(blocks.size());
    const ivec2 lastTile = pyramid_.tileCount(std::max(level.number, 0)) - 1;
    const auto firstRead = std::ssize(read);
    level.window.takeNeeds([&](ivec2 at, Window::Need need) {
      wgsl::StackBlock& block = blocks.emplace_back(wgsl::StackBlock{.at = at});
      if (level.number < 0) return;
      const Resident* resident = tiles_.find({level.number, glm::clamp(at >> tileShift, ivec2(0), lastTile)});
      if (!resident) return;
      block.share = resident->share == 1 && need == Window::Need::Refresh ? kKeepHeights : resident->share;
      if (block.share <= 0) return;
      block.tileStart = uint32_t(std::find(read.begin() + firstRead, read.end(), resident->tile) - read.begin());
      if (block.tileStart == read.size()) read.push_back(resident->tile);
    });
    level.blockCount = uint32_t(blocks.size()) - level.firstBlock;
  }
  const std::vector<uint32_t> starts = pool_.hold(read, valuesPerTile(pyramid_));
  for (wgsl::StackBlock& block : blocks) block.tileStart = block.share > 0 ? starts[block.tileStart] : 0;
  if (!blocks.empty()) device_.write(blocks_, blocks);
  return !blocks.empty();
}

void LevelStack::fill(gpu::Frame& frame, gpu::ComputePass& pass, gpu::Scope& scope, const Level& level) const {
  const Level& source = this->level(std::clamp(level.number + 1, 0, tiles_.topLevel()));
  wgsl::StackFill fill{
      .own = {.start = level.start, .side = level.window.side()},
      .source = {.start = source.start, .side = source.window.side()},
      .sourceCells = cellsOf(pyramid_, source.number).high,
      .lastTile = pyramid_.tileCount(std::max(level.number, 0)) - 1,
      .spacing = pyramid_.spacing,
      .level = level.number,
      .firstBlock = level.firstBlock,
      .tileCells = pyramid_.tileCells,
      .hasCoarserLayer = level.number < lastLayered_ ? 1U : 0U,
      .detailStrength = terrain_.detail.strength,
      .detailOctaves = std::clamp(-level.number, 0, terrain_.detail.octaves(pyramid_.spacing)),
  };
  if (holdsHeights()) {
    scope.set("stackFill", frame.commands.uniform(fill));
    pass.dispatch({kFillShader, "fillHeights"}, scope, level.blockCount);
  }
  for (size_t group = 0; group < level.layers.size(); ++group) {
    scope.set("coarserLayer", level.number < lastLayered_ ? this->level(level.number + 1).layers[group] : blank_);
    if (holdsHeights()) {
      pass.dispatch({kFillShader, "fillNormals"}, scope.set("filledNormals", level.layers[group]), level.blockCount);
    } else {
      fill.firstChannel = 4 * int(group);
      fill.channels = std::min(pyramid_.channels - fill.firstChannel, 4);
      scope.set("stackFill", frame.commands.uniform(fill)).set("filledPaint", level.layers[group]);
      pass.dispatch({kFillShader, "fillPaint"}, scope, level.blockCount);
    }
  }
}

void LevelStack::update(gpu::Frame& frame, const StackPlan& plan, float nearestGround) {
  if (plan != plan_) allocate(plan);
  // Seen from beyond its reach, a level would be a small patch of cells smaller than pixels.
  const double reach = Window::reachOf(plan.side) * widestSpacing(pyramid_);
  finestShown_ =
      std::clamp(float(std::log2(std::max(nearestGround / reach, 1e-9))), float(plan.finestLevel), float(lastLayered_));
  const int finest = int(std::floor(finestShown_));

  std::vector<Box> texels;
  texels.reserve(levels_.size());
  const dvec2 eye = cellAt(pyramid_, xz(frame.view.eye));
  for (const Level& level : levels_) texels.push_back(level.window.texelsAround(eye * std::exp2(-level.number)));
  const auto changed = tiles_.update(frame, std::span(texels).subspan(-plan.finestLevel), std::max(finest, 0));
  if (!tiles_.ready()) return;

  for (size_t i = 0; i < levels_.size(); ++i) levels_[i].window.moveTo(levels_[i].number < finest ? Box{} : texels[i]);
  for (const world::TileKey key : changed) markChanged(key);
  revision_ += changed.size();
  if (!listBlocks()) return;

  gpu::Scope scope(&frame.scope);
  scope.set("stackBlocks", blocks_).set("stackTiles", pool_.buffer()).set("filledHeights", heights_);
  scope.define("TERRAIN_DETAIL", terrain_.detail.strength > 0);
  auto pass = frame.commands.compute("terrain fill");
  for (auto level = levels_.rbegin(); level != levels_.rend(); ++level) {
    if (level->blockCount > 0) fill(frame, pass, scope, *level);
  }
}

wgsl::StackShape LevelStack::describe(const View& view, wgsl::GroundStacks& stacks, int& count) const {
  const int levelZero = count - plan_.finestLevel;
  const dvec2 eye = cellAt(pyramid_, xz(view.eye));
  for (const Level& level : levels_) {
    const dvec2 wrapped = glm::mod(eye * std::exp2(-level.number), double(wgsl::kStackLargestSide));
    stacks.levels[count++] = {wrapped, level.start, level.window.side()};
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
