#pragma once

#include <vector>

#include "core/image.h"
#include "core/result.h"
#include "farfield/source.h"

namespace farfield::world {

struct Vertex {
  vec3 position{0};
  vec3 normal{0, 1, 0};
  /// As in glTF: (0, 0) is the image's top left corner, and images repeat.
  vec2 uv{0};
  /// sRGB, with linear alpha.
  Rgba color{255};
  /// How much of the sky reaches it past the rest of the model; 255 is all.
  uint8_t occlusion = 255;
};

struct ModelMaterial {
  /// Linear. It multiplies the image and the vertex colour.
  vec4 color{1};
  /// Indices into Model::images, or -1. Normal maps follow glTF.
  int colorImage = -1, normalImage = -1;
  float roughness = 0.9f;
  /// The surface exists where alpha is at least this; zero is opaque.
  float alphaCutoff = 0;
  bool twoSided = false;
  /// The share of diffuse light that comes out on the far side, as through a leaf.
  float translucency = 0;

  /// The rest is for props. The finish holds roughness in green and metal in blue, in place of those two, which are
  /// then its means. The emission is linear, and multiplies its image.
  int finishImage = -1, emissionImage = -1;
  float metal = 0;
  vec3 emission{0};
  /// An index into Model::motions, or -1.
  int motion = -1;

  void fields(auto&& field) {
    field("color", color);
    field("color_image", colorImage);
    field("normal_image", normalImage);
    field("roughness", roughness);
    field("alpha_cutoff", alphaCutoff);
    field("two_sided", twoSided);
    field("translucency", translucency);
    field("finish_image", finishImage);
    field("emission_image", emissionImage);
    field("metal", metal);
    field("emission", emission);
    field("motion", motion);
  }
};

/// How some triangles move from where the mesh has them, at even steps from the start of Model::period to its end.
struct Motion {
  /// Three for each step, of an affine matrix.
  std::vector<vec4> rows;

  void fields(auto&& field) { field("rows", rows); }
};

/// Triangles of one material, counter-clockwise from the front.
struct ModelPart {
  uint32_t material = 0, firstIndex = 0, indexCount = 0;

  void fields(auto&& field) {
    field("material", material);
    field("first_index", firstIndex);
    field("index_count", indexCount);
  }
};

struct ModelLod {
  /// How far it strays from the full mesh, in the model's units.
  float error = 0;
  std::vector<ModelPart> parts;

  void fields(auto&& field) {
    field("error", error);
    field("parts", parts);
  }
};

/// A mesh with all transforms applied, Y up. That of a species is in metres and stands on the origin.
struct Model {
  std::vector<Vertex> vertices;
  std::vector<uint32_t> indices;
  /// The full mesh, then ever simpler ones.
  std::vector<ModelLod> lods;
  std::vector<ModelMaterial> materials;
  /// WebP files.
  std::vector<Bytes> images;
  std::vector<Motion> motions;
  /// In seconds.
  float period = 1;
};

size_t memoryOf(const Model& model);

/// Positions are kept to 1 part in 65,536 of the largest coordinate, and texture coordinates to 1 / 16,384.
Bytes encodeModel(const Model& model);
/// Every index and range in the result is valid, and it has at least one level, none of them empty.
Result<Model> decodeModel(std::span<const uint8_t> bytes);

}  // namespace farfield::world
