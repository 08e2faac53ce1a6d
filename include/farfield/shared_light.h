#pragma once

#include <array>
#include <cstdint>

#include "farfield/camera.h"

using WGPUTexture = struct WGPUTextureImpl*;

namespace farfield {

/// The host's textures, through which its objects and the world share light and shadow. All need RenderAttachment and
/// TextureBinding usage. A frame fills those that are given, and the host's shaders read them with sharedLightWgsl.
struct SharedLight {
  static constexpr std::uint32_t kNumbersWidth = 16, kTableWidth = 512, kTableHeight = 320, kShadowMaps = 3;

  /// RGBA32Uint, of kNumbersWidth x 1; and RGBA16Float, of kTableWidth x kTableHeight. The others need these two.
  WGPUTexture numbers = nullptr, table = nullptr;
  /// RGBA16Float, about half as wide and high as the target. With it, the target's depth holds the bed of water and not
  /// its surface.
  WGPUTexture water = nullptr;
  /// Of a depth format, with kShadowMaps layers that are best as wide as the setting `shadows.map_size`.
  WGPUTexture shadows = nullptr;
  /// The depth of the host's objects in each of Renderer::casterViews, drawn before the frame. It is reversed if the
  /// target's is. A view with nothing in it needs none. These are only read, and need `shadows`.
  std::array<WGPUTexture, kShadowMaps> casters{};
};

/// An orthographic view along the sun's rays, from a near plane at `camera.eye` to a far one at `camera.at`.
struct CasterView {
  Camera camera;
  /// Half the side of its square, in metres.
  double halfWidth = 0;
};

/// The text of shared_light.wgsl, to put before the host's own shaders.
const char* sharedLightWgsl();

}  // namespace farfield
