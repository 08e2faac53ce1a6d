#include "gpu/view.wgsl"
#include "lighting/sky/weather.layout.wgsl"

var<uniform> weather: WeatherUniform;

const kNever = 1e30;

// The multiple of `ray` at which it first meets a level that is `drop` below the eye and curves with the Earth.
fn levelCrossing(ray: vec3f, drop: f32, curvature: f32) -> f32 {
  let bend = curvature * dot(ray.xz, ray.xz);
  let discriminant = ray.y * ray.y - 4.0 * bend * drop;
  let approach = sqrt(max(discriminant, 0.0)) - sign(drop) * ray.y;
  return select(kNever, 2.0 * abs(drop) / approach, discriminant >= 0.0 && approach > 1e-9);
}
