#include "import/model/gltf/gltf_materials.h"

namespace farfield::import::gltf {
namespace {

UvMapping mappingOf(const Json& reference) {
  const Json& transform = member(reference, "extensions", "KHR_texture_transform");
  const vec2 scale = vectorOr(transform, "scale", vec2(1));
  const float angle = transform.value("rotation", 0.0f), c = std::cos(angle), s = std::sin(angle);
  return {transform.value("texCoord", reference.value("texCoord", 0)),
          {vec2(c, -s) * scale.x, vec2(s, c) * scale.y, vectorOr(transform, "offset", vec2(0))}};
}

UvWindow windowOf(const File& file, const Json& reference) {
  if (reference.empty()) return {};
  const Json& texture = file.item("textures", reference.at("index"));
  if (!texture.contains("sampler")) return {};
  const auto spanOf = [&](const char* key) {
    constexpr int kClampToEdge = 33071, kMirroredRepeat = 33648;
    const int mode = file.item("samplers", texture["sampler"]).value(key, 0);
    return UvSpan{mode == kClampToEdge ? Wrap::Clamp : mode == kMirroredRepeat ? Wrap::Mirror : Wrap::Repeat};
  };
  return {spanOf("wrapS"), spanOf("wrapT")};
}

float alphaCutoffOf(const Json& material) {
  const std::string mode = material.value("alphaMode", "OPAQUE");
  if (mode == "MASK") return material.value("alphaCutoff", 0.5f);
  // Cutting at one half covers the same area as blending does across a soft edge.
  return mode == "BLEND" ? 0.5f : 0;
}

}  // namespace

Result<Material> Materials::of(const Json& primitive, int motion) {
  constexpr int kBare = -1, kBareWithColors = -2;
  const int index =
      primitive.value("material", primitive.at("attributes").contains("COLOR_0") ? kBareWithColors : kBare);
  const std::pair key(index, motion);
  if (materials_.contains(key)) return materials_[key];
  if (primitive.contains("material")) {
    FF_TRY(materials_[key], read(file_->item("materials", index)));
  } else {
    FF_TRY(materials_[key].index, model_->addMaterial({.look = {.color = index == kBare ? kBareColor : vec4(1)}}));
  }
  model_->materials.back().look.motion = motion;
  return materials_[key];
}

void Materials::readFinish(const Json& material, const UvMapping& uv, SourceMaterial& result) {
  world::ModelMaterial& look = result.look;
  if (!result.glossy) {
    const Json& pbr = member(material, "pbrMetallicRoughness");
    const Json& image = member(pbr, "metallicRoughnessTexture");
    // An image that cannot be read would most likely have said that little of it is metal.
    if (image.empty() || result.roughnessImage >= 0)
      look.metal = std::clamp(pbr.value("metallicFactor", 1.0f), 0.0f, 1.0f);
    if (mappingOf(image) == uv) look.finishImage = result.roughnessImage;
  }
  const float strength =
      member(material, "extensions", "KHR_materials_emissive_strength").value("emissiveStrength", 1.0f);
  look.emission = glm::clamp(vectorOr(material, "emissiveFactor", vec3(0)) * strength, 0.0f, 60.0f);
  const Json& image = member(material, "emissiveTexture");
  if (image.empty() || look.emission == vec3(0)) return;
  look.emissionImage = model_->optionalImage(
      "emission", mappingOf(image) == uv ? imageOf(image) : fail("it has other texture coordinates than the colour."));
  if (look.emissionImage < 0) look.emission = vec3(0);
}

Result<Material> Materials::read(const Json& material) {
  SourceMaterial result;
  world::ModelMaterial& look = result.look;
  result.glossy = member(material, "extensions").contains("KHR_materials_pbrSpecularGlossiness");
  const Json& pbr = result.glossy ? member(material, "extensions", "KHR_materials_pbrSpecularGlossiness")
                                  : member(material, "pbrMetallicRoughness");
  look.color = vectorOr(pbr, result.glossy ? "diffuseFactor" : "baseColorFactor", vec4(1));
  look.roughness = result.glossy ? 1 - pbr.value("glossinessFactor", 1.0f) : pbr.value("roughnessFactor", 1.0f);
  look.alphaCutoff = alphaCutoffOf(material);
  look.twoSided = material.value("doubleSided", false);

  const Json& color = member(pbr, result.glossy ? "diffuseTexture" : "baseColorTexture");
  const Json& normal = member(material, "normalTexture");
  const UvMapping uv = mappingOf(color.empty() ? normal : color);
  result.window = windowOf(*file_, color.empty() ? normal : color);
  FF_TRY(look.colorImage, imageOf(color));
  const Json& roughness = member(pbr, result.glossy ? "specularGlossinessTexture" : "metallicRoughnessTexture");
  result.roughnessImage = model_->optionalImage("roughness", imageOf(roughness));
  // A vertex has one pair of texture coordinates, and colour matters most.
  if (mappingOf(normal) == uv) {
    look.normalImage = model_->optionalImage("normal", imageOf(normal));
    result.normalScale = std::clamp(normal.value("scale", 1.0f), -100.0f, 100.0f);
  }
  if (prop_) readFinish(material, uv, result);
  FF_TRY(const uint32_t index, model_->addMaterial(result));
  return Material{index, uv};
}

Result<int> Materials::imageOf(const Json& reference) {
  if (reference.empty()) return -1;
  const Json& texture = file_->item("textures", reference.at("index"));
  const Json& webp = member(texture, "extensions", "EXT_texture_webp");
  const Json& basis = member(texture, "extensions", "KHR_texture_basisu");
  // Where KTX2 has a fallback, that has lost less.
  const Json& readable = webp.contains("source") ? webp : texture.contains("source") ? texture : basis;
  if (!readable.contains("source")) {
    if (member(texture, "extensions").empty()) return -1;
    return fail("its textures are only stored as ", texture["extensions"].begin().key(),
                ", which Farfield does not read. Export it with PNG, JPEG, WebP or KTX2 textures.");
  }
  const size_t source = readable["source"];
  if (!images_.contains(source)) {
    FF_TRY(SourceImage image, readImage(source));
    imageBytes_ += image.file.size();
    if (imageBytes_ > kMaxModelBytes) return fail("its images are larger than ", kMaxModelBytes >> 20, " MB.");
    images_[source] = int(model_->images.size());
    model_->images.push_back(std::move(image));
  }
  return images_[source];
}

Result<SourceImage> Materials::readImage(const Json& index) {
  const Json& image = file_->item("images", index);
  SourceImage result{concat("image ", image.value("name", index.dump()))};
  if (image.contains("bufferView")) {
    FF_TRY(const auto bytes, file_->bufferView(image["bufferView"]));
    result.file.assign(bytes.begin(), bytes.end());
  } else {
    const std::string uri = image.at("uri");
    FF_TRY(result.file, file_->readUri(uri));
    if (!uri.starts_with("data:")) result.name = uri;
  }
  return result;
}

}  // namespace farfield::import::gltf
