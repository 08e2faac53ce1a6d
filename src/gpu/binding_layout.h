#pragma once

#include "gpu/scope.h"
#include "gpu/shader_source.h"

namespace farfield::gpu {

/// The layout that a WGSL declaration implies, given a resource of the kind that will be bound to it.
WGPUBindGroupLayoutEntry layoutEntry(const ShaderBinding& binding, const Resource& resource);

WGPUBindGroupEntry groupEntry(const Resource& resource);

}  // namespace farfield::gpu
