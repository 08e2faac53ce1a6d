#pragma once

#include "lighting/light.layout.h"
#include "lighting/sky/heavens.h"
#include "lighting/table.h"

namespace farfield::lighting {

/// Radiance in every direction. Columns run once round, clockwise, with the sun in the middle; see rowFromSine.
struct Panorama {
  /// The radiance is `smooth + aureole * aureolePhase`.
  Table smooth, aureole;
};

/// What lies between the eye and everything else. It changes with the eye's altitude.
struct Air {
  float eyeAltitude = 0;
  /// What is seen where there is no ground.
  Panorama sky;
  /// The colour that things fade to with distance.
  Panorama haze;
  /// Per metre at sea level.
  vec3 moleculeExtinction{0}, aerosolExtinction{0};
  vec3 sunAtEye{0};
};

/// The light of a scene as plain data. docs/lighting.md says how surfaces answer it.
struct Light {
  Sky kind = Sky::Physical;
  Heavens heavens;
  /// At night the moon stands in for the sun, in all that follows but `skyBearing`.
  bool byMoon = false;
  vec3 toSun{0, 1, 0};
  /// The horizontal unit vector towards the sun, as (x, z); and that which the panoramas have in their middle.
  vec2 sunBearing{0, -1}, skyBearing{0, -1};
  /// The irradiance on a surface that faces the sun.
  vec3 sun{0};
  /// The radiance that lights surfaces from above the horizon, and from below it.
  Panorama dome;
  vec3 ground{0};
  /// The share of that which still comes from a direction that ground or other trees block.
  vec3 blocked = wgsl::kBlockedLight;
  /// From zero by day to one under the stars.
  float night = 0;
  /// What the moon and the stars light the air with.
  vec3 nightGlow{0}, moonlight{0};
  Air air;
  /// The colour of haze that only the sky lights.
  vec3 shadedHaze{0};
  /// What the physical sky's unit sun is multiplied by: the camera's white balance and exposure.
  vec3 gain{1};
  vec3 sunAtClouds{0};
  float exposure = 1;
  ToneMap toneMap = ToneMap::Film;
};

/// Sets the part of a light that takes no time to work out: its kind, and where the sun, the moon and the stars stand.
Light& placeSun(const Settings& settings, Light& light);
/// The light for an eye at this altitude.
Light makeLight(const Settings& settings, double eyeAltitude = 0);
/// Moves all the rest of a light a share of the way to another of the same kind.
void approach(Light& light, const Light& goal, float share);

/// A light takes a few milliseconds, most of them for the air, so that is made some rows at a time.
class LightInProgress {
 public:
  LightInProgress(const Settings& settings, double eyeAltitude);

  /// Gives the light once it is whole, and is then used up.
  std::optional<Light> advance(int rows);

 private:
  Light light_;
  float haze_;
  int rowsLeft_ = 0;
};

/// The radiance that lights a surface from an unblocked unit direction, without the sun.
vec3 ambientRadiance(const Light& light, vec3 direction);
/// What the eye sees in a unit direction where there is no ground, without the sun's disc and clouds.
vec3 skyRadiance(const Light& light, vec3 direction);
/// What reaches the eye of the radiance that leaves a point, at `offset` from the eye and at this altitude.
/// `sunlit` is the share of the air between them that no mountain shades.
vec3 throughHaze(const Light& light, vec3 radiance, vec3 offset, float altitude, float sunlit = 1);
/// The display's linear colour, from 0 to 1, after exposure and the tone curve.
vec3 toneMapped(const Light& light, vec3 radiance);

}  // namespace farfield::lighting
