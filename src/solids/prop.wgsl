#include "gpu/view.wgsl"
#include "solids/prop.layout.wgsl"

var<storage> props: array<PropInstance>;

fn axesOfProp(prop: PropInstance) -> mat3x3f {
  return mat3x3f(prop.axes[0].xyz, prop.axes[1].xyz, prop.axes[2].xyz);
}

fn originOfProp(prop: PropInstance) -> vec3f {
  return vec3f(prop.axes[0].w, prop.axes[1].w, prop.axes[2].w);
}

// These turn normals as the inverse transpose does, but for their length.
fn cofactorsOfProp(prop: PropInstance) -> mat3x3f {
  let axes = axesOfProp(prop) * (1.0 / prop.scale);
  return mat3x3f(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1])) * sign(prop.scale);
}
