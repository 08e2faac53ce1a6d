#include "solids/props.h"

#include <algorithm>

#include "core/hash.h"
#include "solids/culling.h"

namespace farfield::solids {
namespace {

/// The radius on screen from which a prop is a mesh, at a pixel_error of 1. An impostor neither moves nor glows, so
/// models that do have the second.
constexpr float kMeshPixels = 20, kLivelyMeshPixels = 5;
/// A mesh is fetched from this share of that size on.
constexpr float kPrefetch = 0.75f;
constexpr uint64_t kAtlasBytes = 40'000'000;
/// A mesh that no frame has needed for so long is dropped.
constexpr int kIdleFrames = 2000;
constexpr uint32_t kLevels = 16;

vec3 originOf(const wgsl::PropInstance& prop) { return {prop.axes[0].w, prop.axes[1].w, prop.axes[2].w}; }

void setOrigin(wgsl::PropInstance& prop, vec3 origin) {
  for (int axis = 0; axis < 3; ++axis) prop.axes[size_t(axis)].w = origin[axis];
}

gpu::Program programOf(const impostor::GpuModel& mesh, uint32_t material, bool mirrored, bool shadows) {
  constexpr std::string_view kFile = "solids/prop_meshes.wgsl";
  if (!shadows) return {.file = kFile, .cull = mirrored ? WGPUCullMode_None : mesh.cull(material)};
  return {.file = kFile,
          .vertex = "shadow",
          .fragment = mesh.cutOut(material) ? "cutShadow" : "",
          .depthBiasSlope = kShadowSlopeBias};
}

}  // namespace

Props::Props(gpu::Device& device, stream::Site& site)
    : device_(device), site_(site), kinds_(site.manifest().props.size()) {
  const std::vector<world::PropModel>& models = site.manifest().props;
  // No prop is of a model that could not be read, so any atlas may hold its place.
  const auto sound = std::ranges::find_if(models, [](const world::PropModel& own) { return bool(own.model); });
  for (size_t first = 0; first < models.size() && sound != models.end(); first += wgsl::kModelsPerSet) {
    std::vector<world::Atlas> atlases;
    for (size_t i = first; i < std::min<size_t>(first + wgsl::kModelsPerSet, models.size()); ++i)
      atlases.push_back(models[i].model ? models[i].atlas : sound->atlas);
    atlases_.emplace_back(device, site, std::move(atlases), kAtlasBytes);
  }
  meshes_ = device.createBuffer("prop meshes", 256 * sizeof(wgsl::PropInstance));
}

PropBatch Props::batchOf(std::span<const world::Solid> solids, dvec3 middle, dvec3 half) const {
  PropBatch batch{middle, half};
  for (const world::Solid& solid : solids) {
    const world::Prop* prop = solid.prop();
    if (!prop || !site_.manifest().props[prop->model].model) continue;
    const mat3 axes = prop->axes();
    const vec3 scale = glm::abs(prop->scale);
    setOrigin(batch.instances.emplace_back(wgsl::PropInstance{
                  .axes = {vec4(axes[0], 0), vec4(axes[1], 0), vec4(axes[2], 0)},
                  .model = prop->model,
                  .radius = solid.radius,
                  .phase = unitFromHash(hashCell(glm::clamp(xz(solid.position), -1e9, 1e9), 0)),
                  .scale = std::copysign(std::max({scale.x, scale.y, scale.z}), glm::determinant(axes))}),
              solid.position - middle);
    batch.largest = std::max(batch.largest, solid.radius);
  }
  if (!batch.instances.empty()) batch.buffer = device_.createBuffer("props", batch.instances);
  return batch;
}

float Props::meshPixelsOf(uint32_t model, const View& view) const {
  const world::PropModel& own = site_.manifest().props[model];
  return (own.moves || own.glows ? kLivelyMeshPixels : kMeshPixels) * view.pixelError;
}

void Props::update(gpu::Frame& frame, std::vector<const PropBatch*> batches, float shadowReach, bool moving) {
  const View& view = frame.view;
  batches_ = std::move(batches);
  near_.clear();
  uploaded_ = 0;
  waiting_ = animated_ = false;
  for (uint32_t model = 0; model < kinds_.size(); ++model) {
    kinds_[model].pixels = 0;
    kinds_[model].wanted = false;
    kinds_[model].meshPixels = meshPixelsOf(model, view);
  }
  for (const PropBatch* batch : batches_) {
    const vec3 middle = batch->middle - view.eye;
    const float least = glm::length(glm::max(glm::abs(middle) - vec3(batch->half), 0.0f));
    if (least > shadowReach && batch->largest * view.focal < kLivelyMeshPixels * view.pixelError * least) continue;
    for (const wgsl::PropInstance& instance : batch->instances) {
      Kind& kind = kinds_[instance.model];
      vec3 origin = middle + originOf(instance);
      origin.y -= view.curvature * glm::dot(xz(origin), xz(origin));
      const float distance = glm::length(origin), pixels = instance.radius * view.focal / std::max(distance, 1e-3f);
      kind.pixels = std::max(kind.pixels, pixels);
      if (pixels < kPrefetch * kind.meshPixels &&
          (distance > shadowReach + 2 * instance.radius || pixels < view.pixelError))
        continue;
      kind.wanted = true;
      wgsl::PropInstance& own = near_.emplace_back(instance, distance).instance;
      setOrigin(own, origin);
    }
  }
  for (uint32_t model = 0; model < kinds_.size(); ++model) stream(frame, model);
  for (Near& prop : near_) {
    const double turns = frame.seconds / kinds_[prop.instance.model].period + prop.instance.phase;
    prop.instance.phase = moving ? float(glm::fract(turns)) : -1;
  }
  atlasScopes_.clear();
  for (size_t model = 0; impostor::AtlasSet& set : atlases_) {
    for (size_t i = 0; i < wgsl::kModelsPerSet && model < kinds_.size(); ++i, ++model)
      set.need(i, 2 * std::min(kinds_[model].pixels, kinds_[model].meshPixels) / view.pixelError);
    atlasScopes_.push_back(set.update(frame));
  }
}

void Props::stream(gpu::Frame& frame, uint32_t model) {
  Kind& kind = kinds_[model];
  kind.idleFrames = kind.wanted ? 0 : std::min(kind.idleFrames + 1, kIdleFrames);
  if (kind.idleFrames == kIdleFrames) kind.mesh.reset();
  const auto source = kind.wanted && !kind.mesh ? site_.propModel(model) : nullptr;
  if (source && !source->lods.empty()) {
    kind.mesh.emplace(device_, *source, kinds_.size() > 16 ? 512 : 1024);
    kind.period = source->period;
    kind.compiled = false;
  }
  const bool shows = kind.mesh && kind.mesh->ready() && (kind.compiled || frame.immediate);
  waiting_ |= kind.wanted && kind.mesh && !shows && kind.mesh->status();
  if (!shows) kind.meshPixels = 1e30f;
}

Props::Listed Props::listed(uint32_t index, float tolerance) const {
  const wgsl::PropInstance& prop = near_[index].instance;
  const auto levels = kinds_[prop.model].mesh->lods();
  uint32_t level = 0;
  while (level + 1 < levels.size() && levels[level + 1].error * std::abs(prop.scale) <= tolerance) ++level;
  return {(2 * prop.model + (prop.scale < 0 ? 1 : 0)) * kLevels + level, index};
}

uint32_t Props::upload(std::span<const wgsl::PropInstance> instances) {
  const uint64_t needed = (uploaded_ + instances.size()) * sizeof(wgsl::PropInstance);
  if (needed > meshes_.size) meshes_ = device_.createBuffer("prop meshes", 2 * needed);
  device_.write(meshes_, instances, uploaded_ * sizeof(wgsl::PropInstance));
  return std::exchange(uploaded_, uploaded_ + uint32_t(instances.size()));
}

void Props::drawMeshes(gpu::Frame& frame, gpu::RenderPass& pass, std::vector<Listed> list, const mat4& clip,
                       bool shadows) {
  std::ranges::sort(list);
  std::vector<wgsl::PropInstance> instances;
  instances.reserve(list.size());
  for (const auto& [key, index] : list) instances.push_back(near_[index].instance);
  const uint32_t first = instances.empty() ? 0 : upload(instances);
  gpu::Scope shared{&frame.scope};
  shared.set("props", meshes_).set("propClip", frame.commands.uniform(clip)).define("MODEL_EXACT", false);
  for (Kind& kind : kinds_) {
    if (shadows || kind.compiled || !kind.mesh || !kind.mesh->ready()) continue;
    kind.compiled = true;
    for (const world::ModelPart& part : kind.mesh->lods()[0].parts) {
      const gpu::Program program = programOf(*kind.mesh, part.material, false, false);
      const gpu::Scope own = kind.mesh->propScopeOf(part.material), scope{&shared, &own};
      if (frame.immediate) pass.use(program, scope);
      kind.compiled &= pass.prepare(program, scope);
    }
  }
  // All levels of a material are drawn together, since changing it is what takes time.
  for (size_t from = 0, to = 0; from < list.size(); from = to) {
    const uint32_t group = list[from].first / kLevels;
    while (to < list.size() && list[to].first / kLevels == group) ++to;
    const impostor::GpuModel& mesh = *kinds_[group / 2].mesh;
    pass.setIndices(mesh.indices(), WGPUIndexFormat_Uint32);
    for (const world::ModelPart& whole : mesh.lods()[0].parts) {
      const gpu::Program program = programOf(mesh, whole.material, group % 2 == 1, shadows);
      const gpu::Scope own = mesh.propScopeOf(whole.material), scope{&shared, &own};
      if (shadows && !frame.immediate && !pass.prepare(program, scope)) {
        waiting_ = true;
        continue;
      }
      pass.use(program, scope);
      for (size_t start = from, end = from; start < to; start = end) {
        while (end < to && list[end].first == list[start].first) ++end;
        for (const world::ModelPart& part : mesh.lods()[list[start].first % kLevels].parts) {
          if (part.material != whole.material) continue;
          pass.drawIndexed(part.indexCount, uint32_t(end - start), part.firstIndex, 0, first + uint32_t(start));
          if (!shadows) frame.counts.meshTriangles += uint64_t(part.indexCount / 3) * (end - start);
        }
      }
    }
  }
}

void Props::drawCards(gpu::Frame& frame, gpu::RenderPass& pass) {
  const gpu::Program program{.file = "solids/prop_cards.wgsl", .topology = WGPUPrimitiveTopology_TriangleStrip};
  const Sides sides(frame.view.clipFromWorld());
  wgsl::PropCards cards;
  for (const gpu::Scope& atlases : atlasScopes_) {
    for (uint32_t i = 0; i < wgsl::kModelsPerSet && cards.firstModel + i < kinds_.size(); ++i)
      cards.meshPixels[i / 4][int(i % 4)] = kinds_[cards.firstModel + i].meshPixels;
    for (const PropBatch* batch : batches_) {
      if (sides.exclude(frame.view.drawnPosition(batch->middle), float(glm::length(batch->half)))) continue;
      cards.origin = batch->middle - frame.view.eye;
      gpu::Scope scope{&frame.scope, &atlases};
      scope.set("props", batch->buffer).set("propCards", frame.commands.uniform(cards));
      if (!frame.immediate && !pass.prepare(program, scope)) {
        waiting_ = true;
        return;
      }
      pass.use(program, scope);
      pass.draw(4, uint32_t(batch->instances.size()));
    }
    cards.firstModel += wgsl::kModelsPerSet;
  }
}

void Props::draw(gpu::Frame& frame, gpu::RenderPass& pass) {
  const View& view = frame.view;
  const Sides sides(view.clipFromWorld());
  std::vector<Listed> list;
  for (uint32_t i = 0; i < near_.size(); ++i) {
    const auto& [prop, distance] = near_[i];
    const Kind& kind = kinds_[prop.model];
    if (prop.radius * view.focal <= kind.meshPixels * std::max(distance, 1e-3f) ||
        sides.exclude(originOf(prop), prop.radius))
      continue;
    animated_ |= prop.phase >= 0 && site_.manifest().props[prop.model].moves;
    list.push_back(listed(i, (distance - prop.radius) * view.pixelError / view.focal));
  }
  frame.counts.meshes += list.size();
  drawMeshes(frame, pass, std::move(list), view.clipFromWorld(), false);
  drawCards(frame, pass);
}

void Props::drawShadows(gpu::Frame& frame, gpu::RenderPass& pass, const lighting::ShadowView& shadow) {
  const Sides sides(shadow.clipFromWorld);
  std::vector<Listed> list;
  for (uint32_t i = 0; i < near_.size(); ++i) {
    const wgsl::PropInstance& prop = near_[i].instance;
    const auto& mesh = kinds_[prop.model].mesh;
    if (mesh && mesh->ready() && prop.radius > shadow.metresPerTexel && !sides.exclude(originOf(prop), prop.radius))
      list.push_back(listed(i, shadow.metresPerTexel));
  }
  drawMeshes(frame, pass, std::move(list), shadow.clipFromWorld, true);
}

bool Props::settled() const { return !waiting_ && std::ranges::all_of(atlases_, &impostor::AtlasSet::settled); }

}  // namespace farfield::solids
