#include "world/edits/edit_codec.h"

#include <algorithm>
#include <bit>
#include <cstring>

#include "world/tile_codec.h"

// A tile is described once, by the `transfer` functions, which a Writer and a Reader both go through.

namespace farfield::world {
namespace {

/// Smaller planes take less room without the header of a grid.
constexpr int kSmallestGrid = 48;
constexpr int64_t kLargestWhole = int64_t(1) << 40;

class Writer {
 public:
  Writer(Bytes& bytes, Packing packing) : bytes_(bytes), packing_(packing) {}

  void count(uint64_t value) {
    for (; value >= 128; value >>= 7) bytes_.push_back(uint8_t(value | 128));
    bytes_.push_back(uint8_t(value));
  }
  template <class T>
  void whole(const T& value, int64_t /*low*/, int64_t /*high*/) {
    count(uint64_t(int64_t(value)) << 1 ^ uint64_t(int64_t(value) >> 63));
  }
  void step(int64_t value, int64_t before, int64_t /*low*/, int64_t /*high*/) { whole(value - before, 0, 0); }
  /// As its difference from `before`.
  void number(double value, double step, double before = 0) {
    whole(int64_t(std::floor((value - before) / step + 0.5)), 0, 0);
  }
  void blob(std::span<const uint8_t> bytes) {
    count(bytes.size());
    bytes_.insert(bytes_.end(), bytes.begin(), bytes.end());
  }
  void text(const std::string& text) { blob({reinterpret_cast<const uint8_t*>(text.data()), text.size()}); }
  void size(const auto& items) { count(items.size()); }
  static void require(bool /*sound*/) {}

  void sheet(const Sheet& sheet) {
    size(sheet);
    for (const auto& plane : sheet) {
      const Box& box = plane->box;
      for (const int value : {int(plane->channel), box.low.x, box.low.y, box.high.x, box.high.y}) whole(value, 0, 0);
      const int form = packing_ == Packing::Plain ? 0 : box.area() < kSmallestGrid ? 1 : 2;
      whole(form, 0, 0);
      const std::span values(plane->values);
      if (form == 0) blob({reinterpret_cast<const uint8_t*>(values.data()), values.size_bytes()});
      if (form == 2) blob(encodeGrid(values, box.size().x));
      for (size_t i = 0; form == 1 && i < values.size(); ++i) whole(values[i], 0, 0);
    }
  }

 private:
  Bytes& bytes_;
  Packing packing_;
};

/// After a fault it reads zeros.
class Reader {
 public:
  explicit Reader(std::span<const uint8_t> bytes) : bytes_(bytes) {}

  [[nodiscard]] bool sound() const { return sound_; }
  [[nodiscard]] std::span<const uint8_t> rest() const { return bytes_; }
  void require(bool sound) { sound_ &= sound; }

  uint64_t count() {
    uint64_t value = 0;
    for (int shift = 0; sound_ && shift < 64 && !bytes_.empty(); shift += 7) {
      const uint8_t byte = bytes_.front();
      bytes_ = bytes_.subspan(1);
      value |= uint64_t(byte & 127) << shift;
      if (byte < 128) return value;
    }
    sound_ = false;
    return 0;
  }
  template <class T>
  void whole(T& value, int64_t low, int64_t high) {
    const uint64_t zigzag = count();
    const auto read = int64_t(zigzag >> 1 ^ (0 - (zigzag & 1)));
    require(read >= low && read <= high);
    value = T(sound_ ? read : 0);
  }
  template <class T>
  void step(T& value, int64_t before, int64_t low, int64_t high) {
    int64_t difference = 0;
    whole(difference, low - before, high - before);
    value = T(before + difference);
  }
  template <class T>
  void number(T& value, double step, double before = 0) {
    int64_t steps = 0;
    whole(steps, -kLargestWhole, kLargestWhole);
    value = T(before + double(steps) * step);
  }
  std::span<const uint8_t> blob() {
    const uint64_t length = count();
    require(length <= bytes_.size());
    const auto bytes = bytes_.first(sound_ ? size_t(length) : 0);
    bytes_ = bytes_.subspan(bytes.size());
    return bytes;
  }
  void text(std::string& text) {
    const auto bytes = blob();
    text.assign(bytes.begin(), bytes.end());
  }
  void size(auto& items) {
    const uint64_t length = count();
    require(length <= bytes_.size());
    items.resize(sound_ ? size_t(length) : 0);
  }

  void sheet(Sheet& sheet) {
    size(sheet);
    int least = 0;
    for (auto& slot : sheet) {
      const auto plane = std::make_shared<Plane>();
      slot = plane;
      whole(plane->channel, least, kChannels - 1);
      least = plane->channel + 1;
      Box& box = plane->box;
      for (int* edge : {&box.low.x, &box.low.y, &box.high.x, &box.high.y})
        whole(*edge, kEditTileSamples.low.x, kEditTileSamples.high.x);
      require(!box.empty());
      if (sound_) values(*plane);
    }
  }

 private:
  void values(Plane& plane) {
    int form = 0;
    whole(form, 0, 2);
    plane.values.resize(size_t(plane.box.area()));
    if (form == 1) {
      for (int32_t& value : plane.values) whole(value, INT32_MIN, INT32_MAX);
      return;
    }
    const auto bytes = blob();
    if (form == 0) {
      require(bytes.size() == std::span(plane.values).size_bytes());
      if (sound_) std::memcpy(plane.values.data(), bytes.data(), bytes.size());
      return;
    }
    auto grid = decodeGrid(bytes, plane.box.size());
    require(bool(grid));
    if (grid) plane.values = *std::move(grid);
  }

  std::span<const uint8_t> bytes_;
  bool sound_ = true;
};

/// The indices that a tile may use are under these.
struct Names {
  int64_t layers = 0, species = 0, props = 0;
};

void transferSummary(auto& io, auto& summary) {
  io.whole(summary.kinds, 0, 255);
  if (summary.kinds == 0) return;
  for (auto* metres : {&summary.rise, &summary.fall, &summary.error}) {
    io.number(*metres, kHeightStep);
    io.require(*metres >= 0);
  }
  if ((summary.kinds & kEditsSolids) != 0) io.number(summary.bulk, kPlaceStep);
  io.require(summary.bulk >= 0 && summary.bulk <= kLargestSolid);
}

void transferPlace(auto& io, auto& at, dvec2 before) {
  io.number(at.x, kPlaceStep, before.x);
  io.number(at.y, kPlaceStep, before.y);
}

void transferPoints(auto& io, auto& points, bool line) {
  io.size(points);
  io.require(points.size() >= (line ? 2U : 3U));
  ShapePoint before;
  for (auto& point : points) {
    transferPlace(io, point.at, before.at);
    io.number(point.height, kHeightStep, before.height);
    io.number(point.depth, kDepthStep, before.depth);
    io.require(point.depth >= 0 && point.depth <= kDeepestEarthwork);
    if (line) {
      io.number(point.along, kPlaceStep, before.along);
      io.number(point.heading.x, kHeadingStep, before.heading.x);
      io.number(point.heading.y, kHeadingStep, before.heading.y);
    }
    before = point;
  }
}

void transferShape(auto& io, auto& shape, const Names& names) {
  io.whole(shape.kind, 0, 3);
  io.whole(shape.order, 0, UINT32_MAX);
  io.whole(shape.material, -1, names.layers - 1);
  io.whole(shape.graded, 0, 1);
  io.number(shape.halfWidth, kPlaceStep);
  if (shape.isWater()) io.number(shape.bed, kDepthStep);
  io.require(shape.bed >= 0 && shape.bed <= kDeepestEarthwork &&
             (shape.kind != Shape::Kind::River || shape.halfWidth > 0));
  io.size(shape.mix);
  for (auto& sowing : shape.mix) {
    io.whole(sowing.species, 0, names.species - 1);
    io.number(sowing.rate, kRateStep);
  }
  io.require(shape.halfWidth >= 0 && shape.halfWidth <= kWidestLine);
  transferPoints(io, shape.points, shape.isLine());
}

void transferBay(auto& io, auto& bay, const Names& names) {
  transferPoints(io, bay.deck, true);
  io.whole(bay.material, -1, names.layers - 1);
  for (auto* metres : {&bay.halfWidth, &bay.piers.x, &bay.piers.y}) io.number(*metres, kPlaceStep);
  for (auto* height : {&bay.foot, &bay.springing, &bay.crown}) io.number(*height, kHeightStep);
  io.whole(bay.first, 0, 1);
  io.whole(bay.last, 0, 1);
  io.require(bay.deck.size() >= 2 && bay.deck.size() <= 1024 && bay.deck.back().along >= bay.deck.front().along);
}

void transferProp(auto& io, auto& prop, const Names& names) {
  io.whole(prop.model, 0, names.props - 1);
  for (int axis = 0; axis < 4; ++axis) io.number(prop.rotation[axis], kRotationStep);
  for (int axis = 0; axis < 3; ++axis) {
    io.number(prop.scale[axis], kStretchStep, axis > 0 ? prop.scale[axis - 1] : 0);
    io.require(prop.scale[axis] != 0);
  }
  io.whole(prop.clears, 0, 1);
  io.require(std::abs(glm::length(prop.rotation) - 1) < 0.01f);
}

void transferHouse(auto& io, auto& house) {
  io.whole(house.roof, 0, 2);
  for (int axis = 0; axis < 2; ++axis) io.number(house.ridge[axis], kHeadingStep);
  io.size(house.corners);
  for (auto& corner : house.corners) {
    for (int axis = 0; axis < 3; ++axis) io.number(corner[axis], axis == 1 ? kDepthStep : kPlaceStep);
  }
  io.require(house.corners.size() >= 3 && house.corners.size() <= kMostHouseCorners &&
             std::abs(glm::length(house.ridge) - 1) < 0.01f && glm::length(house.reach()) <= 2 * kLargestSolid);
}

void transferSolids(auto& io, auto& solids, const Names& names) {
  io.size(solids);
  dvec3 before(0);
  for (auto& solid : solids) {
    io.whole(solid.order, 0, UINT32_MAX);
    io.text(solid.id);
    for (int axis = 0; axis < 3; ++axis) io.number(solid.position[axis], kPlaceStep, before[axis]);
    before = solid.position;
    io.number(solid.radius, kPlaceStep);
    io.require(solid.radius > 0 && solid.radius <= kLargestSolid);
    size_t form = solid.form.index();
    io.whole(form, 0, 2);
    if constexpr (requires { solid.form = Prop(); }) {
      if (form == 1) solid.form = Prop();
      if (form == 2) solid.form = House();
    }
    if (auto* bay = std::get_if<Bay>(&solid.form)) transferBay(io, *bay, names);
    if (auto* prop = std::get_if<Prop>(&solid.form)) transferProp(io, *prop, names);
    if (auto* house = std::get_if<House>(&solid.form)) transferHouse(io, *house);
  }
}

/// Each is stored as its difference from the one before.
void transferUnits(auto& io, auto& at, ivec3 before) {
  constexpr int64_t kMostUnits = 1 << 29;
  for (int axis = 0; axis < 3; ++axis) io.step(at[axis], before[axis], -kMostUnits, kMostUnits);
}

void transferMesh(auto& io, auto& volume) {
  io.size(volume.vertices);
  WallVertex before;
  for (auto& vertex : volume.vertices) {
    transferUnits(io, vertex.at, before.at);
    for (int axis = 0; axis < 3; ++axis) io.step(vertex.normal[axis], before.normal[axis], -127, 127);
    io.whole(vertex.lining, 0, wgsl::kGroundLining);
    before = vertex;
  }
  for (auto* indices : {&volume.triangles, &volume.rim}) {
    io.size(*indices);
    for (int64_t last = 0; auto& index : *indices) {
      io.step(index, last, 0, std::ssize(volume.vertices) - 1);
      last = index;
    }
  }
  io.require(volume.triangles.size() % 3 == 0 && volume.rim.size() % 2 == 0);
}

void transferVolume(auto& io, auto& volume) {
  transferMesh(io, volume);
  io.size(volume.openings);
  for (auto& opening : volume.openings) {
    for (int axis = 0; axis < 2; ++axis) io.whole(opening.tile[axis], 0, 1 << 24);
    for (auto* rows : {&opening.cut, &opening.overhung}) {
      for (int64_t last = 0; auto& row : *rows) {
        io.step(row, last, 0, UINT32_MAX);
        last = row;
      }
    }
    transferUnits(io, opening.middle, ivec3(0));
    for (int axis = 0; axis < 3; ++axis) io.number(opening.area[axis], kDepthStep);
  }
  io.size(volume.lamps);
  for (auto& lamp : volume.lamps) {
    for (int axis = 0; axis < 3; ++axis) {
      io.number(lamp.position[axis], kPlaceStep);
      io.number(lamp.intensity[axis], kRateStep);
    }
    io.number(lamp.reach, kDepthStep);
    io.require(lamp.reach > 0 && lamp.reach <= kFarthestLamp);
  }
}

void transferTunnels(auto& io, auto& tunnels) {
  transferVolume(io, tunnels);
  io.whole(tunnels.indoors, 0, std::ssize(tunnels.vertices));
}

void transferTile(auto& io, auto& tile, auto& shapes, auto& trees, auto& solids, auto& volume, const Names& names) {
  transferSummary(io, tile.summary);
  for (auto& quarter : tile.quarters) transferSummary(io, quarter);
  io.sheet(tile.own);
  io.sheet(tile.finer);
  io.size(tile.ground);
  io.require(tile.ground.size() == (planeOf(tile.own, kLevelling) ? 9U : 0U));
  for (auto& height : tile.ground) io.number(height, kDepthStep);
  io.size(shapes);
  for (auto& shape : shapes) transferShape(io, shape, names);
  io.size(trees);
  for (auto& tree : trees) {
    io.whole(tree.order, 0, UINT32_MAX);
    io.whole(tree.species, 0, names.species - 1);
    transferPlace(io, tree.at, dvec2(0));
    io.number(tree.height, kHeightStep);
    io.number(tree.yaw, kHeadingStep);
    io.require(tree.height > 0 && tree.height <= 1000);
  }
  if ((tile.summary.kinds & kEditsSolids) != 0) transferSolids(io, solids, names);
  if ((tile.summary.kinds & kEditsVolume) != 0) transferVolume(io, volume);
}

Error damagedEdits() { return fail("its edits are damaged"); }

}  // namespace

void appendEditTile(uint64_t code, const EditTile& tile, Packing packing, Bytes& pack) {
  static const std::vector<Shape> kNoShapes;
  static const std::vector<PlantedTree> kNoTrees;
  static const SolidList kNoSolids;
  static const VolumeParts kNoVolume;
  const VolumeParts& volume = tile.volume ? *tile.volume : kNoVolume;
  Bytes body;
  Writer writer(body, packing);
  transferTile(writer, tile, tile.features ? tile.features->whole().shapes : kNoShapes,
               tile.features ? tile.features->trees() : kNoTrees, tile.solids ? *tile.solids : kNoSolids, volume, {});
  if (const VolumeParts* tunnels = tile.tunnels.get()) transferTunnels(writer, *tunnels);
  Writer outer(pack, packing);
  outer.count(code);
  outer.blob(body);
}

Result<std::vector<std::pair<uint64_t, std::span<const uint8_t>>>> splitEditPack(std::span<const uint8_t> pack) {
  std::vector<std::pair<uint64_t, std::span<const uint8_t>>> tiles;
  for (Reader reader(pack); !reader.rest().empty();) {
    const auto rest = reader.rest();
    const uint64_t code = reader.count();
    reader.blob();
    if (!reader.sound() || (!tiles.empty() && tiles.back().first >= code)) return damagedEdits();
    tiles.emplace_back(code, rest.first(rest.size() - reader.rest().size()));
  }
  return tiles;
}

Result<EditTiles> decodeEditPack(const Manifest& manifest, std::span<const uint8_t> pack) {
  const EditGrid grid(manifest.terrain.heights);
  FF_TRY(const auto parts, splitEditPack(pack));
  EditTiles tiles;
  for (const auto& [code, bytes] : parts) {
    Reader outer(bytes);
    outer.count();
    Reader reader(outer.blob());
    const auto tile = std::make_shared<EditTile>();
    std::vector<Shape> shapes;
    std::vector<PlantedTree> trees;
    SolidList solids;
    VolumeParts volume, tunnels;
    transferTile(reader, *tile, shapes, trees, solids, volume,
                 {std::ssize(manifest.layers), std::ssize(manifest.species), std::ssize(manifest.props)});
    if (!reader.rest().empty() && (tile->summary.kinds & kEditsVolume) != 0) transferTunnels(reader, tunnels);
    const auto key = grid.keyOf(code);
    if (!key || !reader.sound() || !reader.rest().empty()) return damagedEdits();
    const auto isUsed = [](const EditSummary& quarter) { return quarter.kinds != 0; };
    if (key->level == grid.finest && std::ranges::any_of(tile->quarters, isUsed)) return damagedEdits();
    if (!shapes.empty() || !trees.empty())
      tile->features = std::make_shared<Features>(grid, *key, std::move(shapes), std::move(trees));
    if (!solids.empty()) tile->solids = std::make_shared<SolidList>(std::move(solids));
    if (!volume.empty()) {
      if (key->level < grid.volumeLevel || key->level > grid.featureLevel) return damagedEdits();
      tile->volume = std::make_shared<Volume>(grid, *key, std::move(volume));
    }
    if (!tunnels.empty()) {
      if (key->level != grid.featureLevel) return damagedEdits();
      tile->tunnels = std::make_shared<Volume>(grid, *key, std::move(tunnels));
    }
    tiles.emplace_back(code, tile);
  }
  return tiles;
}

Bytes encodeRevision(const Revision& revision) {
  Bytes bytes;
  Writer(bytes, Packing::Plain)
      .blob({reinterpret_cast<const uint8_t*>(revision.changes.data()), std::span(revision.changes).size_bytes()});
  for (const auto& [code, tile] : revision.tiles) appendEditTile(code, *tile, Packing::Plain, bytes);
  return bytes;
}

Result<Revision> decodeRevision(const Manifest& manifest, std::span<const uint8_t> bytes) {
  Reader reader(bytes);
  const auto changes = reader.blob();
  if (!reader.sound() || changes.size() % sizeof(Change) != 0) return damagedEdits();
  Revision revision{.changes = std::vector<Change>(changes.size() / sizeof(Change))};
  std::ranges::copy(changes, reinterpret_cast<uint8_t*>(revision.changes.data()));
  FF_TRY(revision.tiles, decodeEditPack(manifest, reader.rest()));
  return revision;
}

}  // namespace farfield::world
