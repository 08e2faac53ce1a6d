#pragma once

#include <array>
#include <span>

#include "core/image.h"
#include "world/model.h"

/// A site's textures always repeat. An image that clamps or mirrors is therefore laid out over the coordinates that
/// its mesh uses, and those are scaled to fit.
namespace farfield::import {

enum class Wrap { Repeat, Clamp, Mirror };

/// The texture coordinates along one axis that a stored image spans.
struct UvSpan {
  Wrap wrap = Wrap::Repeat;
  float low = 0, high = 1;

  auto operator<=>(const UvSpan&) const = default;
};

using UvWindow = std::array<UvSpan, 2>;

/// Widens the window as far as the indexed vertices need, and moves their coordinates into it.
void fitWindow(UvWindow& window, std::span<world::Vertex> vertices, std::span<const uint32_t> indices);

/// What a sampler sees of the image through the window.
Raster<vec4> seenThrough(const UvWindow& window, Raster<vec4> image);

}  // namespace farfield::import
