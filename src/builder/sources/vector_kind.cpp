#include "builder/sources/vector_kind.h"

#include <algorithm>
#include <array>

#include "core/name_words.h"
#include "import/vector/stored_vectors.h"

namespace farfield::builder {
namespace {

struct ShapeCounts {
  size_t points = 0, lines = 0, polygons = 0;
};

Result<ShapeCounts> countFirstShapes(const import::StoredVectors& file) {
  constexpr int kLookedAt = 100;
  ShapeCounts counts;
  for (const size_t layer : file.layersWithShapes()) {
    int left = kLookedAt;
    const auto count = [&](const import::StoredFeature& feature) {
      counts.points += !feature.shape.points.empty();
      counts.lines += !feature.shape.lines.empty();
      counts.polygons += !feature.shape.polygons.empty();
      return --left > 0;
    };
    FF_CHECK(file.read({&layer, 1}, count, {}));
  }
  return counts;
}

/// Whether a word of the name, perhaps without its plural s, says that the file is of this kind.
bool isNamedAs(SourceKind kind, const std::string& name) {
  using enum SourceKind;
  constexpr auto kHints =
      std::to_array<std::pair<SourceKind, std::string_view>>({{Track, "gpx kml kmz route hike walk tour ride run"},
                                                              {Roads, "road street highway path trail"},
                                                              {Rivers, "river stream waterway water creek canal"},
                                                              {Lakes, "lake pond reservoir water"},
                                                              {Buildings, "building house footprint"},
                                                              {Labels, "label name place peak town village poi"},
                                                              {Mask, "mask"}});
  const auto hint = std::ranges::find(kHints, kind, [](const auto& entry) { return entry.first; });
  return hint != kHints.end() && std::ranges::any_of(wordsOf(name), [&](const std::string& word) {
           return isAmong(hint->second, word.ends_with('s') ? word.substr(0, word.size() - 1) : word);
         });
}

}  // namespace

Result<std::vector<SourceKind>> kindsOfVectors(const std::filesystem::path& path) {
  using enum SourceKind;
  FF_TRY(const std::optional<import::StoredVectors> file, import::openVectors(path));
  if (!file) return import::unknownVectorFormat();
  if (file->isOpenStreetMap()) return std::vector{Map, TreeList};
  FF_TRY(const ShapeCounts counts, countFirstShapes(*file));
  std::vector<SourceKind> kinds;
  if (counts.polygons > 0) kinds = {Areas, Lakes, Buildings};
  if (counts.lines > 0)
    kinds.insert(counts.lines > counts.polygons ? kinds.begin() : kinds.end(), {Roads, Rivers, Track});
  if (counts.points > 0) kinds.push_back(TreeList);
  if (kinds.empty()) return fail("it holds no points, lines or polygons.");
  kinds.insert(kinds.end(), {Labels, Mask});
  std::ranges::stable_partition(kinds, [&](SourceKind kind) { return isNamedAs(kind, path.filename().string()); });
  if (file->format == "GPX") std::ranges::stable_partition(kinds, [](SourceKind kind) { return kind == Track; });
  return kinds;
}

}  // namespace farfield::builder
