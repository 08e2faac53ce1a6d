// The moon and the stars, each a triangle that is added to the sky. The moon is the first.
#include "renderer/shading/veil.wgsl"

// See lighting/sky/stars.h.
var<storage> brightStars: array<u32>;

// In radians. It is over twice the true one, so that the phase shows, and about as large as the moon seems.
const kMoonRadius = 0.011;

struct Star {
  @builtin(position) clip: vec4f,
  // From its middle, in its radii.
  @location(0) offset: vec2f,
  // Alpha is zero for a star, and the radius in pixels for the moon.
  @location(1) @interpolate(flat) color: vec4f,
}

struct ListedStar {
  among: vec3f,
  magnitude: f32,
  redness: f32,
}

fn starNumbered(number: u32) -> ListedStar {
  let listed = number < arrayLength(&brightStars);
  let bits = select(hash(number), brightStars[min(number, arrayLength(&brightStars) - 1u)], listed);
  let turns = vec2f(vec2u(bits, bits >> 12u) & vec2u(4095u)) / 4096.0;
  let sine = select(2.0 * turns.y - 1.0, -cos(2.0 * kPi * turns.y), listed);
  let among = vec3f(sqrt(1.0 - sine * sine) * vec2f(cos(2.0 * kPi * turns.x), sin(2.0 * kPi * turns.x)), sine);
  let redness = f32((bits >> 24u) & 3u) / 3.0;
  if listed { return ListedStar(among, 0.25 * f32(bits >> 26u) - 1.5, redness); }
  // Each magnitude has three times as many as the last, and a third of them crowd towards the Milky Way.
  let crowded = among - kGalacticPole * (dot(among, kGalacticPole) * select(0.0, 0.8, number % 3u == 0u));
  return ListedStar(normalize(crowded), 3.8 + 0.62 * log2(f32(number) / f32(arrayLength(&brightStars))), redness);
}

// The axes of a disc that faces the eye.
fn discAxes(direction: vec3f) -> mat2x3f {
  let across = normalize(cross(direction, view.rayPerRow));
  return mat2x3f(across, cross(direction, across));
}

@vertex
fn starCorner(@builtin(vertex_index) index: u32) -> Star {
  var direction = weather.toMoon;
  var radius = kMoonRadius;
  var color = vec4f(mix(vec3f(0.36, 0.16, 0.05), vec3f(0.36, 0.35, 0.32), smoothstep(0.0, 0.25, direction.y)), radius * view.focal);
  color *= vec4f(vec3f(smoothstep(-0.01, 0.02, direction.y) * (1.0 - 0.4 * sceneLight.night)), 1.0);
  if index >= 3u {
    let star = starNumbered(index / 3u - 1u);
    direction = (weather.worldFromStars * vec4f(star.among, 0.0)).xyz;
    // A photograph shows the brighter ones larger.
    let size = 1.0 + 0.16 * max(3.5 - star.magnitude, 0.0);
    radius = max(0.0017 * size, 1.5 / view.focal) * step(kMoonRadius, distance(direction, weather.toMoon));
    let share = 0.0017 * size / max(radius, 1e-3);
    color = vec4f(mix(vec3f(0.75, 0.9, 1.3), vec3f(1.3, 0.92, 0.6), star.redness) *
                  (1.4 * exp2(-star.magnitude) * share * share * starClarity(direction)), 0.0);
  }
  let angle = f32(index % 3u) * (2.0 * kPi / 3.0);
  let offset = 2.5 * vec2f(cos(angle), sin(angle));
  let clip = view.clipFromWorld * vec4f(direction + discAxes(direction) * (offset * radius), 0.0);
  return Star(vec4f(clip.xy, 0.0, clip.w), offset, color);
}

// At an offset in the moon's radii. Its dust looks about as bright at the limb as in the middle.
fn moonFace(offset: vec2f) -> f32 {
  let normal = discAxes(weather.toMoon) * offset - weather.toMoon * sqrt(max(1.0 - dot(offset, offset), 0.0));
  let among = (vec4f(normal, 0.0) * weather.worldFromStars).xyz;
  let onFace = vec2f(dot(normal, cross(weather.toMoon, weather.worldFromStars[2].xyz)), among.z);
  let seas = smoothstep(0.6, 1.0, valueNoise(2.6 * onFace, 3u) + 0.4 * valueNoise(7.0 * onFace, 1u) + 0.2 * onFace.y);
  return (smoothstep(-0.03, 0.25, dot(normal, weather.toTrueSun)) + 0.012 * sceneLight.night) * (1.0 - 0.5 * seas);
}

@fragment
fn shadeStar(star: Star) -> @location(0) vec4f {
  var shape = exp(-3.5 * dot(star.offset, star.offset));
  if star.color.a > 0.0 { shape = moonFace(star.offset) * saturate((1.0 - length(star.offset)) * star.color.a + 0.5); }
  return vec4f(star.color.rgb * shape * veilOfSky(star.clip.xy).clarity, 0.0);
}
