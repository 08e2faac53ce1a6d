#include "lighting/air.wgsl"
#include "lighting/shading.wgsl"
#include "lighting/sky/noise.wgsl"
#include "lighting/sky/weather.wgsl"

// Heaps of cloud on a level base. A map gives each a dome, and billows are pressed into that, much as in Schneider,
// "The Real-time Volumetric Cloudscapes of Horizon Zero Dawn" (2015). Points count from the eye, with Y from the base.

var cloudMap: texture_2d<f32>;
var cloudBillows: texture_3d<f32>;

// Clouds follow the Earth's curve even where the land is drawn flat, which gathers them towards the horizon.
const kCloudCurvature = 7.85e-8;
// Per metre.
const kCloudExtinction = 0.028;
const kFarthestCloud = 64000.0;
const kPartingReach = 4000.0;
// The most that billows add to a dome.
const kBillowReach = 0.55;

// What the ray being marched takes off every dome.
var<private> cloudErosion: f32;

// Positive inside a dome. It changes by about one in 500 m.
fn cloudDome(point: vec3f) -> f32 {
  let map = textureSampleLevel(cloudMap, repeatSampler, (point.xz + weather.cloudEye.xz) / kCloudRepeat, 0.0);
  let rise = max(point.y, 0.0) / map.y;
  let heap = map.x - weather.cloudThreshold;
  return heap / (0.85 + 0.27 * max(heap, 0.0)) - cloudErosion - rise * (0.85 + 0.25 * rise) - max(0.6 - point.y / 170.0, 0.0);
}

// About zero on average. `repeat` is a sixteenth of kCloudRepeat, or divides that. The pattern is tilted, or it would
// repeat across a level base.
fn billowAt(point: vec3f, repeat: f32) -> f32 {
  let place = point + weather.cloudEye - vec3f(0.0, view.eye.y, 0.0);
  let tilted = vec3f(place.x, dot(place, vec3f(0.1875, 1.0, 0.3125)), place.z);
  return textureSampleLevel(cloudBillows, repeatSampler, tilted / repeat, 0.0).x - 0.48;
}

// Positive inside a cloud, but for its smallest billows. Its underside is the smoother.
fn cloudBody(point: vec3f, dome: f32) -> f32 {
  return dome + billowAt(point, 2400.0) * min(0.9 + point.y / 600.0, 2.0);
}

// What a point in a cloud sends on, of the sun (x) and of the sky (y). `forwards` is the phase of thin cloud.
fn lightInCloud(point: vec3f, tufts: f32, forwards: f32) -> vec2f {
  let near = point + 60.0 * sceneLight.toSun;
  let middle = point + 280.0 * sceneLight.toSun;
  let ahead = vec3f(cloudBody(near, cloudDome(near)) + 0.7 * billowAt(near, 600.0), cloudBody(middle, cloudDome(middle)),
                    cloudDome(point + 800.0 * sceneLight.toSun));
  let depth = dot(saturate(vec3f(3.0, 1.6, 1.2) * ahead + 0.15), vec3f(4.0, 7.0, 9.0));
  // Light that is scattered many times goes deep, and loses its direction. Less of it finds its way into creases.
  let open = saturate(0.8 + tufts * min(0.5 + point.y / 150.0, 2.2));
  let sun = forwards * exp(-0.6 * depth) + 0.175 * (0.4 + 0.6 * open) / (1.0 + depth * (0.2 + 0.02 * depth));
  return vec2f(sun, mix(0.62, 1.0, saturate(point.y / 700.0)) * (0.55 + 0.45 * open) * 1.2 / (1.1 + 0.4 * max(ahead.y + 0.5 * ahead.z, 0.0)));
}

// The colour at the eye of cloud at a distance, which sends on these shares of the sun and the sky.
fn cloudColor(light: vec2f, direction: vec3f, metres: f32) -> vec3f {
  let sky = mix(sceneLight.shadedHaze, vec3f(luminance(sceneLight.shadedHaze)), 0.2);
  let own = sceneLight.sunAtClouds * (light.x + 0.008 * max(sceneLight.toSun.y, 0.0)) + sky * light.y;
  return mix(hazeRadiance(direction, 1.0), own, airTransmittance(view.eye.y, weather.cloudBase + 400.0, metres));
}

// The stretch of a ray that lies at the clouds' altitudes.
fn cloudLayerAlong(direction: vec3f) -> vec2f {
  let overBase = view.eye.y - weather.cloudBase;
  let base = levelCrossing(direction, overBase, kCloudCurvature);
  let top = levelCrossing(direction, overBase - kTallestCloud, kCloudCurvature);
  return select(vec2f(min(base, top), max(base, top)), vec2f(0.0, min(base, top)), overBase > 0.0 && overBase < kTallestCloud);
}

struct Clouds {
  // Premultiplied by the opacity, which is in alpha.
  color: vec4f,
  // The distances in kilometres between which most of that comes, times it.
  span: vec2f,
}

// The clouds along a unit direction, as far as `reach` metres. `jitter` is from 0 to 1.
fn cloudsAlong(direction: vec3f, reach: f32, jitter: f32) -> Clouds {
  let layer = cloudLayerAlong(direction);
  let end = min(min(layer.y, reach), kFarthestCloud);
  // Seen from high above they melt away under the eye, which keeps the land in view.
  let overBase = view.eye.y - weather.cloudBase;
  let melted = saturate((overBase - kTallestCloud) / 1000.0) * smoothstep(0.2, 0.7, -direction.y);
  if layer.x >= end || melted >= 1.0 { return Clouds(); }

  let bend = kCloudCurvature * dot(direction.xz, direction.xz);
  let forwards = 0.55 * aureolePhase(dot(direction, sceneLight.toSun));
  var coarseness = sqrt(view.pixelError);
  var metres = layer.x + jitter * coarseness * (50.0 + 0.02 * layer.x);
  var clarity = 1.0;
  // Of the light, and of the distance and its square.
  var sums = vec4f();
  loop {
    let point = direction * metres + vec3f(0.0, overBase + bend * metres * metres, 0.0);
    var step = coarseness * (18.0 + 0.007 * metres);
    // Whoever climbs a summit gets a view.
    cloudErosion = 3.2 * melted * melted + weather.cloudParting * 3.0 * saturate(1.0 - metres / kPartingReach);
    let dome = cloudDome(point);
    if dome > -kBillowReach {
      var body = cloudBody(point, dome);
      var tufts = 0.0;
      if body > -0.2 {
        tufts = 0.7 * billowAt(point, 600.0);
        if metres * view.pixelError < 5000.0 { tufts += 0.3 * billowAt(point, 160.0) * (1.0 - metres * view.pixelError / 5000.0); }
        body += tufts;
      }
      if body > 0.0 {
        // They are thin close to the eye, so that the ground underfoot can be seen.
        let density = saturate(body * min(1.5 + point.y / 80.0, 7.0)) * min(0.15 + metres / 300.0, 1.0);
        let taken = clarity * (1.0 - exp(-kCloudExtinction * density * min(step, end - metres)));
        sums += taken * vec4f(lightInCloud(point, tufts, forwards), metres, metres * metres);
        clarity -= taken;
      }
      step += 200.0 * max(-body - 0.1, 0.0);
    } else {
      step = 2.0 * step - 330.0 * (dome + kBillowReach);
    }
    metres += step;
    coarseness *= 1.02;
    if metres >= end || clarity < 0.03 { break; }
  }
  if clarity >= 1.0 { return Clouds(); }
  let mean = sums / (1.0 - clarity);
  let opacity = saturate((1.0 - clarity) / 0.97) * (1.0 - smoothstep(0.6 * kFarthestCloud, kFarthestCloud, mean.z));
  let spread = 1.7 * sqrt(max(mean.w - mean.z * mean.z, 0.0)) + 30.0;
  let span = vec2f(max(mean.z - spread, layer.x), min(mean.z + spread, end));
  return Clouds(vec4f(cloudColor(mean.xy, direction, mean.z), 1.0) * opacity, span * (0.001 * opacity));
}

// For reflections: the sky with the clouds before it as one flat sheet.
fn withFlatClouds(sky: vec3f, direction: vec3f) -> vec3f {
  let metres = levelCrossing(direction, view.eye.y - weather.cloudBase - 300.0, kCloudCurvature);
  if metres > kFarthestCloud { return sky; }
  let dome = cloudDome(vec3f(direction.x * metres, 100.0, direction.z * metres));
  return mix(sky, cloudColor(vec2f(mix(0.14, 0.04, saturate(dome)), 0.8), direction, metres), smoothstep(-0.3, 0.2, dome));
}
