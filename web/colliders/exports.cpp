#include <array>

#include "borrowed/borrowed_tiles.h"
#include "physics/streamer.h"

// Colliders are a module of their own, so that visitors do not download it. Its other half is src/colliders.ts.

namespace farfield::bridge {
namespace {

/// It also keeps the tiles of the edits, until they change.
class BorrowedScenery final : public physics::Scenery, public BorrowedTiles {
 public:
  explicit BorrowedScenery(const world::Manifest& manifest)
      : BorrowedTiles(manifest), manifest_(manifest), grid_(manifest.terrain.heights) {}

  [[nodiscard]] const world::Manifest& manifest() const override { return manifest_; }
  world::TileSource& tiles() override { return *this; }

  std::optional<std::vector<world::Tree>> treesIn(const Region& region) override {
    return borrow<world::Tree>("lendTrees", {region.low.x, region.low.y, region.high.x, region.high.y});
  }

  std::optional<std::vector<vec3>> trianglesOf(physics::ModelKey model, float tolerance) override {
    return borrow<vec3>("lendTriangles", {double(model.ofProp), double(model.index), tolerance});
  }

  std::optional<world::Change> change(uint32_t serial) override {
    const auto changes = borrow<world::Change>("lendChange", {double(serial)});
    if (!changes || changes->empty()) return std::nullopt;
    edits_.clear();
    return changes->front();
  }

  std::shared_ptr<const world::EditTile> editTile(world::TileKey key) override {
    constexpr size_t kMostTiles = 1024;
    if (edits_.size() > kMostTiles) edits_.clear();
    auto& kept = edits_[grid_.codeOf(key)];
    return kept ? kept : kept = BorrowedTiles::editTile(key);
  }

 private:
  const world::Manifest& manifest_;
  world::EditGrid grid_;
  std::unordered_map<uint64_t, std::shared_ptr<const world::EditTile>> edits_;
};

struct OpenColliders {
  explicit OpenColliders(world::Manifest opened) : manifest(std::move(opened)) {}

  world::Manifest manifest;
  BorrowedScenery scenery{manifest};
  physics::Streamer streamer{scenery};
  ColliderChanges changes;
};

std::unique_ptr<OpenColliders> opened;

Json jsonOf(const Collider& collider) {
  constexpr std::array kKinds{"ground", "trunk", "rock", "bridge", "prop", "building"};
  return Json::object({{"id", collider.id},
                       {"kind", kKinds[size_t(collider.kind)]},
                       {"name", collider.name},
                       {"feature", collider.feature},
                       {"position", collider.position},
                       {"radius", collider.radius},
                       {"height", collider.height}});
}

Json jsonOf(const std::vector<uint32_t>& numbers) {
  return Json::array(numbers, [](uint32_t number) { return Json(number); });
}

}  // namespace

FF_EXPORT Reply openColliders(const uint8_t* manifest, size_t size) {
  auto decoded = world::decodeManifest({manifest, size});
  if (!decoded) return reply(decoded.error());
  opened = std::make_unique<OpenColliders>(*std::move(decoded));
  return nullptr;
}

FF_EXPORT Reply updateColliders(const Body* bodies, size_t size) {
  constexpr size_t kMostKeptBytes = 32 << 20;
  opened->scenery.trim(kMostKeptBytes);
  const ColliderChanges& changes = opened->changes = opened->streamer.update({bodies, size / sizeof(Body)});
  return reply(Json::object({{"added", Json::array(changes.added, [](const Collider& added) { return jsonOf(added); })},
                             {"removed", jsonOf(changes.removed)},
                             {"waiting", jsonOf(changes.waiting)},
                             {"disturbed", jsonOf(changes.disturbed)}}));
}

/// Of a collider that the last update added.
FF_EXPORT const Lent* lendMesh(size_t index, bool indices) {
  static Lent lent;
  const Collider& mesh = opened->changes.added[index];
  return &(lent = indices ? Lent{mesh.indices.data(), mesh.indices.size() * sizeof(uint32_t)}
                          : Lent{mesh.vertices.data(), mesh.vertices.size() * sizeof(float)});
}

}  // namespace farfield::bridge
