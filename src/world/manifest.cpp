#include "world/manifest.h"

#include <algorithm>
#include <array>
#include <cstring>

#include "core/hash.h"
#include "core/sort.h"
#include "world/record_files.h"

namespace farfield::world {
namespace {

constexpr std::array<char, 8> kManifestMagic{'F', 'a', 'r', 'f', 'i', 'e', 'l', 'd'};

struct ManifestHeader {
  std::array<char, 8> magic = kManifestMagic;
  uint32_t version = kFormatVersion;
  /// Of the record that follows.
  uint32_t bytes = 0;
  uint64_t hash = 0;
};

bool isWithin(float value, float low, float high) { return value >= low && value <= high; }

Status checkPart(const auto& part, std::string_view name) {
  const Status status = part.check();
  return status ? status : status.error().in(name);
}

Status checkClimate(const Climate& climate) {
  if (size_t(climate.season) >= kSeasonNames.size()) return fail("its season is unknown");
  if (!isWithin(climate.sunElevation, -90, 90) || !isWithin(climate.haze, 0, 1e3f) || !isWithin(climate.clouds, 0, 1) ||
      !isWithin(climate.waterLevel.value_or(0), -kMaxHeight, kMaxHeight) || !isWithin(climate.mist.value_or(0), 0, 1) ||
      !isWithin(climate.cloudBase.value_or(0), -kMaxHeight, kMaxHeight)) {
    return fail("the sun, haze, clouds or water level are out of range");
  }
  const auto& sky = climate.skyImage;
  if (sky && (!sky->picture || sky->dome.size() != size_t(SkyImage::kDomeSize.x) * SkyImage::kDomeSize.y)) {
    return fail("the sky image is damaged");
  }
  return {};
}

Status checkTerrain(const Terrain& terrain) {
  FF_CHECK(checkPart(terrain.heights, "heights"));
  if (!isWithin(terrain.detail.strength, 0, 100)) return fail("the strength of the detail is not from 0 to 100");
  if (terrain.masks) FF_CHECK(checkPart(terrain.masks, "masks"));
  if (terrain.drape) FF_CHECK(checkPart(terrain.drape, "drape"));
  if (terrain.georeference) FF_CHECK(checkPart(*terrain.georeference, "georeference"));
  if (terrain.heights.channels != 1 || (terrain.drape && terrain.drape.channels != 3)) {
    return fail("the heights or the drape have the wrong number of channels");
  }
  return {};
}

Status checkRule(const Rule& rule, const Terrain& terrain) {
  if (rule.altitude.x > rule.altitude.y || rule.slope.x > rule.slope.y) return fail("a rule's range runs backwards");
  if (rule.mask < -1 || rule.mask >= (terrain.masks ? terrain.masks.channels : 0)) {
    return fail("a rule refers to a mask that is not there");
  }
  return {};
}

Status checkSpecies(const Species& species) {
  const bool sized = isWithin(species.height, 1e-4f, 1e5f) && isWithin(species.radius, 1e-5f, 1e5f) &&
                     isWithin(species.trunkRadius, 0, 1e5f) && isWithin(species.scale.x, 1e-6f, species.scale.y) &&
                     species.scale.y <= 1e4f && isWithin(species.meanScale, 1e-6f, 1e4f);
  if (!sized) return fail("the size of '", species.name, "' is out of range");
  const bool placed = isWithin(species.spacing, 0.01f, 1e6f) && isWithin(species.density, 0, 1e3f) &&
                      isWithin(species.treeLine, 0, 1e6f) && isWithin(species.clumping, 0, 1) &&
                      isWithin(species.clumpSize, 0.01f, 1e7f);
  if (!placed) return fail("the spacing, density, tree line or clumping of '", species.name, "' is out of range");
  if (!isWithin(species.tintVariation, 0, 1) || !isWithin(species.sway, 0, 1)) {
    return fail("the tint or sway of '", species.name, "' is out of range");
  }
  return checkPart(species.atlas, "atlas");
}

Status checkProp(const PropModel& prop) {
  const float reach = glm::length(prop.whole.low) + glm::length(prop.whole.high) + glm::length(prop.base.low) +
                      glm::length(prop.base.high);
  if (!isWithin(prop.scale, 1e-9f, 1e9f) || !isWithin(reach, 0, 1e14f))
    return fail("the size of '", prop.name, "' is out of range");
  return prop.model ? checkPart(prop.atlas, "atlas") : Status();
}

Status checkViewpoint(const Viewpoint& view) {
  if (glm::length(view.eye) + glm::length(view.at) > 1e9) return fail("a viewpoint is out of range");
  return {};
}

Status checkManifest(const Manifest& manifest) {
  FF_CHECK(checkTerrain(manifest.terrain));
  if (manifest.layers.size() > kMaxGroundLayers || manifest.species.size() > kMaxSpecies) {
    return fail("there are more than ", kMaxGroundLayers, " ground layers or ", kMaxSpecies, " species");
  }
  for (const GroundLayer& layer : manifest.layers) {
    FF_CHECK(checkRule(layer.rule, manifest.terrain));
    FF_CHECK(checkPart(layer, "ground layer"));
  }
  for (const Species& species : manifest.species) {
    FF_CHECK(checkRule(species.rule, manifest.terrain));
    FF_CHECK(checkSpecies(species));
    if (size_t(species.autumn) >= kAutumnNames.size()) return fail("the autumn of a species is unknown");
  }
  if (manifest.props.size() > kMaxPropModels) return fail("there are more than ", kMaxPropModels, " models of props");
  for (const PropModel& prop : manifest.props) FF_CHECK(checkProp(prop));
  FF_CHECK(checkPart(manifest.treeList, "tree list"));
  FF_CHECK(checkPart(manifest.edits, "edits"));
  FF_CHECK(checkClimate(manifest.climate));
  FF_CHECK(checkRule({.mask = manifest.climate.dryMask}, manifest.terrain));
  for (const Viewpoint& view : manifest.tour) FF_CHECK(checkViewpoint(view));
  return checkViewpoint(manifest.start);
}

}  // namespace

ivec2 Manifest::shoreLayers() const {
  ivec2 found(-1);
  for (int i = 0; i < int(layers.size()); ++i) {
    if (layers[size_t(i)].shore) found = {found.x < 0 ? i : found.x, i};
  }
  return found;
}

bool Manifest::hasInlandWater() const {
  return std::ranges::any_of(edits.counts,
                             [](const FeatureCount& own) { return own.type == "lake" || own.type == "river"; });
}

bool isManifest(std::span<const uint8_t> bytes) {
  return bytes.size() >= kManifestMagic.size() &&
         std::equal(kManifestMagic.begin(), kManifestMagic.end(), bytes.begin());
}

std::vector<FileRef> filesOf(const Manifest& manifest) {
  std::vector<FileRef> files;
  collectFiles(manifest, files);
  sortCompactly(files, {}, &FileRef::hash);
  files.erase(std::ranges::unique(files).begin(), files.end());
  return files;
}

Bytes encodeManifest(const Manifest& manifest) {
  const Bytes body = encodeRecord(manifest);
  const ManifestHeader header{
      .version = manifest.formatVersion(), .bytes = uint32_t(body.size()), .hash = hashBytes(body)};
  Bytes bytes(sizeof header + body.size());
  std::memcpy(bytes.data(), &header, sizeof header);
  std::ranges::copy(body, bytes.begin() + sizeof header);
  return bytes;
}

Result<Manifest> decodeManifest(std::span<const uint8_t> bytes) {
  if (!bytes.empty() && bytes[0] == '<') return fail("it is missing: a web page came in its place.");
  ManifestHeader header;
  if (!isManifest(bytes) || bytes.size() < sizeof header) return fail("it is not the manifest of a Farfield site.");
  std::memcpy(&header, bytes.data(), sizeof header);
  if (header.version == 0 || header.version > kFormatVersion) {
    return fail("it has format version ", header.version, ", and this Farfield reads up to version ", kFormatVersion,
                ". Update Farfield, or build the site again.");
  }
  const auto body = bytes.subspan(sizeof header);
  if (body.size() != header.bytes || hashBytes(body) != header.hash) {
    return fail("it is ", body.size() < header.bytes ? "cut short" : "damaged", ". Copy or build the site again.");
  }
  FF_TRY(Manifest manifest, decodeRecord<Manifest>(body));
  FF_CHECK(checkManifest(manifest));
  return manifest;
}

}  // namespace farfield::world
