// Puts a host's objects into a world's light. `numbers`, `table`, `water` and `shadows` are the textures of
// farfield::SharedLight. `blending` filters linearly.
// Positions are in metres from the camera's eye, along the world's axes. Textures that no frame has filled yet leave
// a surface as it is.

// Gives the factor on Sunlight::sun at a surface: what mountains, clouds, trees, props and the host's own casters leave
// of it, times the eye's adaptation.
fn farfieldSunlight(position: vec3f, normal: vec3f, numbers: texture_2d<u32>, table: texture_2d<f32>, blending: sampler,
                    shadows: texture_depth_2d_array) -> f32 {
  let range = length(position);
  let reaches = farfieldNumber(numbers, 6).xyz;
  var mapped = 1.0;
  if range < reaches.z {
    let map = i32(range > reaches.x) + i32(range > reaches.y);
    mapped = farfieldPastCasters(map, position, normal, numbers, shadows);
    let onwards = saturate((range / reaches[map] - 0.75) * 4.0);
    if map == 2 {
      mapped = mix(1.0, mapped, saturate((reaches.z - range) / (0.35 * reaches.z)));
    } else if onwards > 0.0 {
      mapped = mix(mapped, farfieldPastCasters(map + 1, position, normal, numbers, shadows), onwards);
    }
  }
  return mapped * (1.0 - farfieldAir(0, position, numbers, table, blending).a) * exp2(farfieldNumber(numbers, 0).w);
}

// Gives the same for the light of the sky, which trees and slopes tint.
fn farfieldSkylight(position: vec3f, numbers: texture_2d<u32>, table: texture_2d<f32>, blending: sampler) -> vec3f {
  let blocked = farfieldAir(1, position, numbers, table, blending).a;
  return mix(vec3f(1.0), farfieldNumber(numbers, 10).rgb, blocked) * exp2(farfieldNumber(numbers, 0).w);
}

// Gives the exposed radiance of sky and land that a surface mirrors from a unit direction. At a roughness of one, and
// along its normal, that is its irradiance over pi.
fn farfieldSky(direction: vec3f, roughness: f32, table: texture_2d<f32>, blending: sampler) -> vec3f {
  let place = vec2f(0.5 + atan2(direction.z, direction.x + 1e-9) / 6.2831853, acos(clamp(direction.y, -1.0, 1.0)) / 3.1415927);
  let size = vec2f(textureDimensions(table));
  let small = vec2f(0.5, 192.5) + place * vec2f(63.0, 31.0);
  let sharp = textureSampleLevel(table, blending, (vec2f(0.5, 192.5) + place * vec2f(255.0, 127.0)) / size, 0.0).rgb;
  let soft = textureSampleLevel(table, blending, (small + vec2f(256.0, 0.0)) / size, 0.0).rgb;
  let matte = textureSampleLevel(table, blending, (small + vec2f(320.0, 0.0)) / size, 0.0).rgb;
  return mix(mix(sharp, soft, smoothstep(0.08, 0.4, roughness)), matte, smoothstep(0.4, 0.9, roughness));
}

// Gives what reaches the eye, through haze and water, of the exposed radiance that leaves a position.
fn farfieldSeen(radiance: vec3f, position: vec3f, numbers: texture_2d<u32>, table: texture_2d<f32>, blending: sampler,
                water: texture_2d<f32>) -> vec3f {
  let passed = radiance * (1.0 - farfieldAir(1, position, numbers, table, blending).rgb);
  let dry = passed + farfieldAir(0, position, numbers, table, blending).rgb;
  let liquid = farfieldNumber(numbers, 11);
  if liquid.w == 0.0 { return dry; }
  let point = farfieldPoint(position, numbers);
  let surface = farfieldWater(point.xy, water);
  let beyond = 1.0 - surface.a * farfieldNumber(numbers, 2).w / point.z;
  if surface.a == 0.0 || beyond <= 0.0 { return dry; }
  let direction = normalize(position);
  let depth = beyond * length(position) * max(abs(direction.y), 0.02);
  let slant = 1.2 + inverseSqrt(1.0 - dot(direction.xz, direction.xz) / (liquid.w * liquid.w));
  let rising = 0.98 * (1.0 - pow(saturate(1.0 + direction.y), 5.0));
  return mix(dry, surface.rgb + passed * rising * exp(-liquid.rgb * (depth * slant)), smoothstep(0.0, 0.06, depth));
}

// Gives a linear colour after the tone curve that the world went through, if it did.
fn farfieldToneMapped(radiance: vec3f, numbers: texture_2d<u32>) -> vec3f {
  let film = farfieldNumber(numbers, 12);
  if film.x == 0.0 { return radiance; }
  let grey = dot(radiance, vec3f(0.2126, 0.7152, 0.0722));
  let night = farfieldNumber(numbers, 13);
  let seen = mix(radiance, grey * night.rgb, night.a / (1.0 + 16.0 * grey * grey));
  let least = min(min(seen.r, seen.g), seen.b);
  let mixed = mix(seen, vec3f(grey), max((film.z * grey - least) / (grey - least + 1e-6), 0.0) + film.w);
  return 1.0 - exp(-pow(max(mixed / film.y, vec3f(1e-9)), vec3f(film.x)));
}

// The rest serves those, and follows src/renderer/sharing, which fills the textures.

fn farfieldNumber(numbers: texture_2d<u32>, index: i32) -> vec4f {
  return bitcast<vec4f>(textureLoad(numbers, vec2i(index, 0), 0));
}

// Where a position is in the picture, from 0 to 1, and how far along the view axis.
fn farfieldPoint(position: vec3f, numbers: texture_2d<u32>) -> vec3f {
  let point = position * mat3x3f(farfieldNumber(numbers, 0).xyz, farfieldNumber(numbers, 1).xyz, farfieldNumber(numbers, 2).xyz);
  let along = max(point.z, 1e-4);
  return vec3f(saturate(0.5 + point.xy / along), along);
}

fn farfieldAir(part: i32, position: vec3f, numbers: texture_2d<u32>, table: texture_2d<f32>, blending: sampler) -> vec4f {
  let depth = min(farfieldNumber(numbers, 1).w * log2(1.0 + length(position)), 46.999);
  let tiles = 48 * part + i32(depth) + vec2i(0, 1);
  let within = 0.5 + 31.0 * farfieldPoint(position, numbers).xy;
  let size = vec2f(textureDimensions(table));
  let x = (32.0 * vec2f(tiles % 16) + within.x) / size.x;
  let y = (32.0 * vec2f(tiles / 16) + within.y) / size.y;
  return mix(textureSampleLevel(table, blending, vec2f(x.x, y.x), 0.0), textureSampleLevel(table, blending, vec2f(x.y, y.y), 0.0), fract(depth));
}

// Blends the wet ones of the four nearest texels.
fn farfieldWater(place: vec2f, water: texture_2d<f32>) -> vec4f {
  let size = vec2f(textureDimensions(water));
  let point = clamp(place * size - 0.5, vec2f(), size - 1.001);
  var sum = vec4f();
  var wet = 1e-12;
  for (var i = 0; i < 4; i++) {
    let read = floor(point) + vec2f(vec2i(i % 2, i / 2));
    let texel = textureLoad(water, vec2i(read), 0);
    let near = 1.001 - abs(read - point);
    let weight = select(0.0, near.x * near.y, texel.a > 0.0);
    sum += weight * texel;
    wet += weight;
  }
  return sum / wet;
}

fn farfieldPastCasters(map: i32, position: vec3f, normal: vec3f, numbers: texture_2d<u32>, shadows: texture_depth_2d_array) -> f32 {
  let placement = farfieldNumber(numbers, 7 + map);
  let side = f32(textureDimensions(shadows).x);
  let texel = 1.0 / (placement.w * side);
  let axes = mat3x3f(farfieldNumber(numbers, 3).xyz, farfieldNumber(numbers, 4).xyz, farfieldNumber(numbers, 5).xyz);
  // A surface that is itself in the map must clear all texels that are read.
  let at = (position + 2.0 * texel * normal) * axes + placement.xyz;
  let depth = (at.z + texel) * farfieldNumber(numbers, 3 + map).w;
  let point = at.xy / texel;
  var sum = 0.0;
  for (var i = 0; i < 9; i++) {
    let read = floor(point) + vec2f(vec2i(i % 3, i / 3) - 1);
    let weights = saturate(1.5 - abs(read + 0.5 - point));
    sum += select(0.0, weights.x * weights.y, depth >= textureLoad(shadows, vec2i(clamp(read, vec2f(), vec2f(side - 1.0))), map, 0));
  }
  return 0.25 * sum;
}
