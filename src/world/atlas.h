#pragma once

#include <array>
#include <optional>
#include <vector>

#include "farfield/source.h"
#include "world/file_ref.h"

namespace farfield::world {

enum class AtlasLayout { HemiOctahedral, Octahedral, AzimuthElevation, Ring };

constexpr std::array<std::string_view, 4> kAtlasLayoutNames{"hemi-octahedral", "octahedral", "azimuth-elevation",
                                                            "ring"};
Result<AtlasLayout> atlasLayoutNamed(std::string_view name);

/// The directions that a model is seen from. Tiles are numbered row by row from the atlas's top left corner.
struct AtlasGrid {
  AtlasLayout layout = AtlasLayout::HemiOctahedral;
  /// Views along each side of the octahedral layouts, and around the Y axis in the others.
  int frames = 12;
  /// Of the azimuth-elevation layout. An odd count puts one row at exactly 0 degrees, where a walker's eye is.
  int rows = 5;

  /// The layout's usual grid, which has level views.
  static AtlasGrid of(AtlasLayout layout);

  [[nodiscard]] int tileCount() const;
  /// The atlas's columns and rows of tiles.
  [[nodiscard]] ivec2 cells() const;
  [[nodiscard]] ivec2 cellOf(int tile) const { return {tile % cells().x, tile / cells().x}; }
  [[nodiscard]] Status check(int tilePixels) const;

  void fields(auto&& field) {
    field("layout", layout);
    field("frames", frames);
    field("rows", rows);
  }
};

/// The WebP files of an atlas at one tile size. No channel is premultiplied.
struct AtlasLevel {
  int tilePixels = 0;
  /// sRGB albedo, and coverage.
  FileRef color;
  /// The mean normal in the model's space, as n * 0.5 + 0.5, and occlusion.
  FileRef normal;
  /// At half the size: depth (0 is the back of the bounding sphere, 1 its front), roughness and translucency.
  FileRef shape;

  void fields(auto&& field) {
    field("tile_pixels", tilePixels);
    field("color", color);
    field("normal", normal);
    field("shape", shape);
  }
};

/// An octagon around what a tile shows, in 255ths of the tile.
struct TileOutline {
  /// Left, bottom, right and top, from the tile's bottom left corner.
  std::array<uint8_t, 4> bounds{};
  /// How much of each corner of the bounds is cut off, counter-clockwise from the top right.
  std::array<uint8_t, 4> cutWidths{}, cutHeights{};
  /// The farthest that the model lies from the tile's plane.
  uint8_t reach = 0;
};

/// What a model looks like from afar at one elevation, averaged over all azimuths.
struct Silhouette {
  /// Square metres, across the view.
  float area = 0;
  /// The mean Y of what is seen.
  float height = 0;
  /// Linear.
  vec3 albedo{0};
  /// The mean normal along the view's right, its up, and the direction to the eye.
  vec3 normal{0};
  float occlusion = 1, roughness = 1, translucency = 0;
  /// How much of a pixel's scatter of normals lies along a light l (x right, y the model's Y, z level to the eye):
  /// the dot product with (l.x^2, l.y^2, l.z^2, l.y * l.z). For a model that is large on screen, and for a tiny one.
  vec4 nearSpread{0.27f, 0.27f, 0.27f, 0}, farSpread = nearSpread;

  void fields(auto&& field) {
    field("area", area);
    field("height", height);
    field("albedo", albedo);
    field("normal", normal);
    field("occlusion", occlusion);
    field("roughness", roughness);
    field("translucency", translucency);
    field("near_spread", nearSpread);
    field("far_spread", farSpread);
  }
};

constexpr int kSilhouetteRows = 5;
constexpr int kMinTilePixels = 16, kMaxAtlasPixels = 8192;

/// The impostor of a model, as a site stores it.
struct Atlas {
  AtlasGrid grid;
  /// Every tile is an orthographic view that just holds this sphere.
  vec3 centre{0};
  float radius = 1;
  /// From the coarsest, each with twice the tile size of the one before.
  std::vector<AtlasLevel> levels;
  /// A TileOutline for each tile.
  Bytes outlines;
  /// kSilhouetteRows of them, at even steps of elevation from level to overhead.
  std::vector<Silhouette> silhouettes;
  /// The highest fifth of the level view's area, which is all that shows of a forest at a grazing angle.
  Silhouette top;
  /// How far a magnified tile's outlines may be sharpened: 1 where partial coverage means the edge of something solid,
  /// and 0 where it means needles too thin to resolve.
  float solidity = 0;

  [[nodiscard]] TileOutline outline(int tile) const;
  /// Its model has no foliage, as a rock or a house has none.
  [[nodiscard]] bool solid() const { return solidity > 0.7f && top.translucency < 0.05f; }
  [[nodiscard]] Status check() const;

  void fields(auto&& field) {
    field("grid", grid);
    field("centre", centre);
    field("radius", radius);
    field("levels", levels);
    field("outlines", outlines);
    field("silhouettes", silhouettes);
    field("top", top);
    field("solidity", solidity);
  }
};

}  // namespace farfield::world
