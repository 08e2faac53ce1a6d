// The patches in ground that plants cover: straw, rushes or heath, and bare soil. They go with the setting ground_cover,
// which sets the flag SWARD.

struct Sward {
  color: vec3f,
  // The densities of grass and of stones.
  cover: vec2f,
}

// `fine` and `middle` are the ground's noise at two scales.
fn patched(plain: Sward, fine: vec4f, middle: vec4f) -> Sward {
  let grassy = saturate(2.5 * plain.cover.x - 0.5);
  let patches = grassy * saturate(vec3f(fine.w + 0.8 * middle.y - 0.3, 0.9 * middle.w - fine.y - 0.5, fine.x + 0.7 * middle.z - 0.85) * vec3f(2.5, 4.0, 5.0));
  let light = plain.color.g;
  var color = mix(plain.color, vec3f(1.5, 1.22, 0.5) * max(light, 0.8 * plain.color.r), 0.45 * patches.x);
  color = mix(color, vec3f(0.42, 0.62, 0.22) * light, 0.55 * patches.y);
  color = mix(color, vec3f(0.75, 0.55, 0.36) * (0.06 + 0.7 * light), 0.85 * patches.z);
  return Sward(color, vec2f(plain.cover.x * (1.0 - 0.8 * patches.z), max(plain.cover.y, 0.3 * patches.z)));
}
