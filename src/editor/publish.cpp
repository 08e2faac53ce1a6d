#include "editor/publish.h"

#include <algorithm>

#include "core/hash.h"
#include "editor/annotation.h"
#include "editor/features/prop.h"
#include "editor/list/lines.h"
#include "editor/list/names.h"
#include "world/edits/edit_codec.h"

namespace farfield::editor {
namespace {

constexpr size_t kUsualPackBytes = 64 << 10;

using CodedTile = std::pair<uint64_t, std::span<const uint8_t>>;

/// A pack ends at a tile whose code says so, and not at a length. So one more stroke changes only the packs it is in.
Result<std::vector<world::EditPack>> writePacks(std::span<const CodedTile> tiles, const SiteFiles& files,
                                                size_t mostFiles) {
  size_t total = 0, packBytes = kUsualPackBytes;
  for (const auto& [code, bytes] : tiles) total += bytes.size();
  while (total > packBytes * std::max<size_t>(mostFiles, 1)) packBytes *= 2;
  std::vector<world::EditPack> packs;
  Bytes pack;
  for (auto tile = tiles.begin(); tile != tiles.end();) {
    const auto& [code, bytes] = *tile++;
    if (pack.empty()) packs.push_back({code});
    pack.insert(pack.end(), bytes.begin(), bytes.end());
    const bool chosen = hash(uint32_t(code) ^ hash(uint32_t(code >> 32))) % (packBytes / 2) < bytes.size();
    if (tile != tiles.end() && (pack.size() < packBytes / 2 || (!chosen && pack.size() < 2 * packBytes))) continue;
    FF_TRY(packs.back().file, files.add(pack));
    pack.clear();
  }
  return packs;
}

Status addFeatures(const Editor& editor, const world::Manifest& manifest, const SiteFiles& files,
                   world::StoredEdits& stored) {
  std::string lines;
  std::map<size_t, uint64_t> counts;
  for (const Edit* feature : editor.features()) {
    lines += lineOf(*feature) + "\n";
    const auto* prop = std::get_if<edits::Prop>(&feature->action);
    counts[feature->action.index()] += prop ? placesOf(*prop).size() : 1;
    const auto* tree = std::get_if<edits::Tree>(&feature->action);
    if (tree && tree->height) {
      stored.largestScale = std::max(
          stored.largestScale, float(*tree->height) / manifest.species[*speciesNamed(manifest, tree->species)].height);
    }
  }
  for (const auto [type, count] : counts) stored.counts.push_back({std::string(kEditTypes[type]), count});
  FF_TRY(stored.features, files.add(Bytes(lines.begin(), lines.end())));
  return {};
}

/// Apart from the other features, which can be tens of megabytes that a visitor has no use for.
Result<world::FileRef> writeAnnotations(const Editor& editor, const SiteFiles& files) {
  std::string lines;
  for (uint32_t order = 0; const Edit* feature : editor.features()) {
    if (isAnnotation(*feature)) lines += annotationLine(order, feature);
    ++order;
  }
  return lines.empty() ? world::FileRef() : files.add(Bytes(lines.begin(), lines.end()));
}

}  // namespace

std::vector<Edit> outcomeOf(std::span<const Edit> edits) {
  std::set<std::string> hidden;
  std::vector<const Edit*> strokes, features;
  std::map<std::string, size_t> ids;
  for (const Edit& edit : edits) {
    const std::string* id = featureIdOf(edit);
    if (const auto* layer = std::get_if<edits::Layer>(&edit.action)) {
      hidden.erase(layer->name);
      if (layer->hidden) hidden.insert(layer->name);
    } else if (const auto* remove = std::get_if<edits::Remove>(&edit.action)) {
      if (const auto known = ids.extract(remove->id)) features[known.mapped()] = nullptr;
    } else if (!id) {
      strokes.push_back(&edit);
    } else if (id->empty() || ids.try_emplace(*id, features.size()).second) {
      features.push_back(&edit);
    } else {
      features[ids[*id]] = &edit;
    }
  }
  std::vector<Edit> outcome;
  strokes.insert(strokes.end(), features.begin(), features.end());
  for (const Edit* edit : strokes) {
    if (edit && !hidden.contains(edit->layer)) outcome.push_back({edit->action});
  }
  return outcome;
}

Result<world::StoredEdits> publish(const Editor& editor, const world::Manifest& manifest, const SiteFiles& files,
                                   size_t mostFiles) {
  world::StoredEdits stored{.rise = manifest.edits.rise,
                            .fall = manifest.edits.fall,
                            .bulk = manifest.edits.bulk,
                            .volumes = manifest.edits.volumes};
  const world::EditTiles replaced = editor.tiles().replaced();
  // The last holds the tiles that are new.
  std::vector<Bytes> packs;
  for (const world::EditPack& pack : manifest.edits.packs) {
    FF_TRY(packs.emplace_back(), files.read(pack.file));
  }
  packs.emplace_back();
  for (const auto& [code, tile] : replaced) {
    if (tile->summary.kinds != 0) world::appendEditTile(code, *tile, world::Packing::Compressed, packs.back());
    if (code == 0)
      stored = {.rise = tile->summary.rise,
                .fall = tile->summary.fall,
                .bulk = tile->summary.bulk,
                .volumes = (tile->summary.kinds & world::kEditsVolume) != 0};
  }
  std::vector<CodedTile> tiles;
  for (const Bytes& pack : packs) {
    FF_TRY(const auto parts, world::splitEditPack(pack));
    const auto kept = std::ssize(tiles);
    std::ranges::copy_if(parts, std::back_inserter(tiles), [&](const CodedTile& part) {
      return &pack == &packs.back() ||
             !std::ranges::binary_search(replaced, part.first, {}, &world::EditTiles::value_type::first);
    });
    if (&pack == &packs.back()) std::ranges::inplace_merge(tiles, tiles.begin() + kept, {}, &CodedTile::first);
  }
  FF_TRY(stored.packs, writePacks(tiles, files, mostFiles));
  FF_CHECK(addFeatures(editor, manifest, files, stored));
  FF_TRY(stored.annotations, writeAnnotations(editor, files));
  return stored;
}

}  // namespace farfield::editor
