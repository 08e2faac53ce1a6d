#include "gpu/pipelines.h"

#include <algorithm>
#include <bit>

#include "gpu/binding_layout.h"

namespace farfield::gpu {
namespace {

// A variant drops its bind groups at this count, which bounds those left over from freed resources.
constexpr size_t kMaxBindGroups = 1024;

uint64_t keyPart(std::string_view text) { return std::hash<std::string_view>()(text); }
uint64_t keyPart(float number) { return std::bit_cast<uint32_t>(number); }
template <class T>
uint64_t keyPart(T number) {
  return uint64_t(number);
}

template <class... Parts>
uint64_t mixKey(uint64_t key, const Parts&... parts) {
  ((key = (std::rotl(key, 29) ^ keyPart(parts)) * 0x9e3779b97f4a7c15U + 1), ...);
  return key;
}

Result<const Resource*> resourceFor(const ShaderBinding& binding, const Scope& scope) {
  const Resource* resource = scope.find(binding.name);
  if (!resource || std::visit([](const auto& r) { return r.id == 0; }, *resource)) {
    return fail("nothing is bound to ", binding.name);
  }
  return resource;
}

WGPURenderPipeline createRenderPipeline(WGPUDevice device, const Program& program, const TargetFormats& formats,
                                        WGPUShaderModule module, WGPUPipelineLayout layout) {
  const WGPUBlendComponent component{
      WGPUBlendOperation_Add, WGPUBlendFactor_One,
      program.blend == Blend::Add ? WGPUBlendFactor_One : WGPUBlendFactor_OneMinusSrcAlpha};
  const WGPUBlendState blend{component, component};
  std::array<WGPUColorTargetState, 4> targets{};
  for (uint32_t i = 0; i < formats.colorCount; ++i) {
    targets[i].format = formats.colors[i];
    targets[i].blend = program.blend == Blend::None ? nullptr : &blend;
    targets[i].writeMask = program.colorWrite ? WGPUColorWriteMask_All : WGPUColorWriteMask_None;
  }
  const WGPUFragmentState fragment{.module = module,
                                   .entryPoint = apiString(program.fragment),
                                   .targetCount = formats.colorCount,
                                   .targets = targets.data()};
  const WGPUStencilFaceState noStencil{WGPUCompareFunction_Always, WGPUStencilOperation_Keep, WGPUStencilOperation_Keep,
                                       WGPUStencilOperation_Keep};
  const WGPUDepthStencilState depth{.format = formats.depth,
                                    .depthWriteEnabled = apiBool(program.depthWrite),
                                    .depthCompare = program.depthCompare,
                                    .stencilFront = noStencil,
                                    .stencilBack = noStencil,
                                    .depthBiasSlopeScale = program.depthBiasSlope};
  const WGPURenderPipelineDescriptor descriptor{
      .label = apiString(program.file),
      .layout = layout,
      .vertex = {.module = module, .entryPoint = apiString(program.vertex)},
      .primitive = {.topology = program.topology, .frontFace = WGPUFrontFace_CCW, .cullMode = program.cull},
      .depthStencil = formats.depth == WGPUTextureFormat_Undefined ? nullptr : &depth,
      .multisample = {.count = 1, .mask = ~0U},
      .fragment = program.fragment.empty() ? nullptr : &fragment};
  return wgpuDeviceCreateRenderPipeline(device, &descriptor);
}

}  // namespace

Result<BoundPipeline> Pipelines::bind(const Kernel& kernel, const Scope& scope) {
  const std::array stages{Stage{kernel.entry, WGPUShaderStage_Compute}};
  const auto link = [&](Variant& variant, WGPUShaderModule module, WGPUPipelineLayout layout) {
    const WGPUComputePipelineDescriptor descriptor{
        .label = apiString(kernel.entry),
        .layout = layout,
        .compute = {.module = module, .entryPoint = apiString(kernel.entry)}};
    variant.compute = own(wgpuDeviceCreateComputePipeline(device_, &descriptor), wgpuComputePipelineRelease);
  };
  return bind(mixKey(0, kernel.file, kernel.entry), kernel.file, stages, scope, link);
}

Result<BoundPipeline> Pipelines::bind(const Program& program, const TargetFormats& formats, const Scope& scope) {
  uint64_t key =
      mixKey(0, program.file, program.vertex, program.fragment, program.cull, program.topology, program.blend,
             program.depthCompare, program.depthWrite, program.colorWrite, program.depthBiasSlope);
  key = mixKey(key, formats.colors[0], formats.colors[1], formats.colors[2], formats.colors[3], formats.depth);
  const std::array stages{Stage{program.vertex, WGPUShaderStage_Vertex},
                          Stage{program.fragment, WGPUShaderStage_Fragment}};
  const auto link = [&](Variant& variant, WGPUShaderModule module, WGPUPipelineLayout layout) {
    variant.render = own(createRenderPipeline(device_, program, formats, module, layout), wgpuRenderPipelineRelease);
  };
  return bind(key, program.file, std::span(stages).first(program.fragment.empty() ? 1 : 2), scope, link);
}

Result<BoundPipeline> Pipelines::bind(uint64_t key, std::string_view file, std::span<const Stage> stages,
                                      const Scope& scope, const Link& link) {
  std::vector<Variant>& variants = variants_[key];
  auto variant = std::ranges::find_if(variants, [&](const Variant& known) {
    return std::ranges::all_of(known.source.flags,
                               [&](const auto& flag) { return scope.defined(flag.first) == flag.second; });
  });
  if (variant == variants.end()) {
    auto compiled = compile(file, stages, scope, link);
    if (!compiled) return compiled.error().in(file);
    variant = variants.insert(variants.end(), *std::move(compiled));
  }
  const auto group = bindGroup(*variant, scope);
  if (!group) return group.error().in(file);
  return BoundPipeline{variant->compute.get(), variant->render.get(), *group};
}

Result<Pipelines::Variant> Pipelines::compile(std::string_view file, std::span<const Stage> stages, const Scope& scope,
                                              const Link& link) {
  std::vector<std::string_view> entryPoints;
  for (const Stage& stage : stages) entryPoints.push_back(stage.entry);
  Variant variant;
  const auto defined = [&](std::string_view flag) { return scope.defined(flag); };
  FF_TRY(variant.source, assembleShader(file, entryPoints, defined, files_));

  std::vector<WGPUBindGroupLayoutEntry> entries;
  for (const ShaderBinding& binding : variant.source.bindings) {
    FF_TRY(const Resource* resource, resourceFor(binding, scope));
    WGPUBindGroupLayoutEntry entry = layoutEntry(binding, *resource);
    entry.binding = uint32_t(entries.size());
    for (size_t i = 0; i < stages.size(); ++i) {
      if (((binding.users >> i) & 1U) != 0) entry.visibility |= stages[i].kind;
    }
    entries.push_back(entry);
  }
  const WGPUBindGroupLayoutDescriptor group{.entryCount = entries.size(), .entries = entries.data()};
  variant.layout = own(wgpuDeviceCreateBindGroupLayout(device_, &group), wgpuBindGroupLayoutRelease);
  const std::array groups{variant.layout.get()};
  const WGPUPipelineLayoutDescriptor layout{.bindGroupLayoutCount = groups.size(), .bindGroupLayouts = groups.data()};

  const std::string code = std::move(variant.source.code);
  WGPUShaderSourceWGSL wgsl{.chain = {.sType = WGPUSType_ShaderSourceWGSL}, .code = apiString(code)};
  const WGPUShaderModuleDescriptor module{.nextInChain = &wgsl.chain, .label = apiString(file)};
  link(variant, own(wgpuDeviceCreateShaderModule(device_, &module), wgpuShaderModuleRelease).get(),
       own(wgpuDeviceCreatePipelineLayout(device_, &layout), wgpuPipelineLayoutRelease).get());
  return variant;
}

Result<WGPUBindGroup> Pipelines::bindGroup(Variant& variant, const Scope& scope) {
  uint64_t key = 0;
  std::vector<WGPUBindGroupEntry> entries;
  entries.reserve(variant.source.bindings.size());
  for (const ShaderBinding& binding : variant.source.bindings) {
    FF_TRY(const Resource* resource, resourceFor(binding, scope));
    WGPUBindGroupEntry entry = groupEntry(*resource);
    entry.binding = uint32_t(entries.size());
    key = mixKey(key, std::visit([](const auto& r) { return r.id; }, *resource), entry.offset, entry.size);
    entries.push_back(entry);
  }
  if (variant.groups.size() >= kMaxBindGroups) variant.groups.clear();
  Handle<WGPUBindGroup>& group = variant.groups[key];
  if (!group) {
    const WGPUBindGroupDescriptor descriptor{
        .layout = variant.layout.get(), .entryCount = entries.size(), .entries = entries.data()};
    group = own(wgpuDeviceCreateBindGroup(device_, &descriptor), wgpuBindGroupRelease);
  }
  return group.get();
}

}  // namespace farfield::gpu
