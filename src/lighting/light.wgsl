#include "core/math.wgsl"
#include "lighting/light.layout.wgsl"

var<uniform> sceneLight: LightUniform;
// Linear, and clamped to the edge.
var lightSampler: sampler;
