#include "gpu/compilation.h"

namespace farfield::gpu {
namespace {

void describeProgram(const Program& program, const PipelineRecipe& recipe, WGPUShaderModule module,
                     const std::function<void(const WGPURenderPipelineDescriptor&)>& take) {
  const TargetFormats& formats = recipe.formats;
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
      .layout = recipe.layout.get(),
      .vertex = {.module = module, .entryPoint = apiString(program.vertex)},
      .primitive = {.topology = program.topology,
                    .stripIndexFormat = program.topology == WGPUPrimitiveTopology_TriangleStrip
                                            ? WGPUIndexFormat_Uint32
                                            : WGPUIndexFormat_Undefined,
                    .frontFace = WGPUFrontFace_CCW,
                    .cullMode = program.cull},
      .depthStencil = formats.depth == WGPUTextureFormat_Undefined ? nullptr : &depth,
      .multisample = {.count = 1, .mask = ~0U},
      .fragment = program.fragment.empty() ? nullptr : &fragment};
  take(descriptor);
}

}  // namespace

void describePipeline(WGPUDevice device, const PipelineRecipe& recipe,
                      const std::function<void(const WGPUComputePipelineDescriptor&)>& ofKernel,
                      const std::function<void(const WGPURenderPipelineDescriptor&)>& ofProgram) {
  WGPUShaderSourceWGSL wgsl{.chain = {.sType = WGPUSType_ShaderSourceWGSL}, .code = apiString(recipe.code)};
  const WGPUShaderModuleDescriptor source{.nextInChain = &wgsl.chain, .label = apiString(recipe.file())};
  const auto module = own(wgpuDeviceCreateShaderModule(device, &source), wgpuShaderModuleRelease);
  if (const auto* program = std::get_if<Program>(&recipe.stages)) {
    return describeProgram(*program, recipe, module.get(), ofProgram);
  }
  const std::string_view entry = std::get_if<Kernel>(&recipe.stages)->entry;
  ofKernel({.label = apiString(entry),
            .layout = recipe.layout.get(),
            .compute = {.module = module.get(), .entryPoint = apiString(entry)}});
}

Pipeline compileNow(WGPUDevice device, const PipelineRecipe& recipe) {
  Pipeline pipeline;
  describePipeline(
      device, recipe,
      [&](const auto& kernel) {
        pipeline.compute = own(wgpuDeviceCreateComputePipeline(device, &kernel), wgpuComputePipelineRelease);
      },
      [&](const auto& program) {
        pipeline.render = own(wgpuDeviceCreateRenderPipeline(device, &program), wgpuRenderPipelineRelease);
      });
  return pipeline;
}

}  // namespace farfield::gpu
