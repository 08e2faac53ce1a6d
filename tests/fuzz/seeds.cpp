// fuzz_seeds SITE FOLDER: writes a first corpus for each fuzzer into FOLDER, partly from a small site.

#include <iostream>
#include <ranges>

#include "core/native/file.h"
#include "fuzz/plot.h"
#include "world/edits/edit_codec.h"
#include "world/manifest.h"
#include "world/record.h"
#include "world/tile_codec.h"

namespace farfield {
namespace {

using Seeds = std::vector<std::pair<const char*, Bytes>>;

void addGrids(Seeds& seeds) {
  std::vector<int32_t> levels;
  Bytes raw{0};
  for (int i = 0; i < 3 * 35 * 35; ++i)
    levels.push_back(int32_t(900 + 300 * std::sin(i % 35 / 7.0) * std::cos(i / 300.0)));
  const auto first = std::span(levels).first(size_t(35) * 35);
  for (const int32_t level : first) raw.insert(raw.end(), {uint8_t(level), uint8_t(level >> 8)});
  seeds.insert(seeds.end(), {{"tile", world::encodeLevels(levels, 35)},
                             {"tile", world::encodeLevels(first, 35)},
                             {"tile", world::encodeGrid(first, 35)},
                             {"raw", raw},
                             {"raw", Bytes(1 + 4 * 8 * 8, 0x43)}});
}

void addMeshFiles(Seeds& seeds) {
  using namespace std::string_view_literals;
  for (
      const std::string_view text :
      {"usemtl a\nv 0 0 0\nf 1 2 3 4\n"sv,
       "Model: 1, \"a\" {\nPolygonVertexIndex: *3 { a: 0,1,-3 }\n}\nC: \"OO\",1,0\n"sv,
       "Kaydara FBX Binary  \0\32\0\350\34\0\0\377\0\0\0\1\0\0\0\21\0\0\0\22PolygonVertexIndexi\1\0\0\0\0\0\0\0\4\0\0\0abcd"sv}) {
    seeds.emplace_back("counts", Bytes(text.begin(), text.end()));
  }
}

void addSolids(Seeds& seeds) {
  const world::Bay bay{
      .deck = {{.height = 5, .heading = {1, 0}}, {.at = {9, 0}, .height = 5, .along = 9, .heading = {1, 0}}},
      .halfWidth = 2,
      .crown = 4,
      .piers = {1, 1},
      .first = true};
  const world::House house{.corners = {{-5, -6, -3}, {5, -6, -3}, {5, -7, 3}, {-5, -6, 3}}};
  const world::SolidList solids{
      {.id = "way", .radius = 8, .form = bay}, {.radius = 12, .form = house}, {.radius = 9, .form = world::Prop()}};
  world::appendEditTile(
      0, {.summary = {.kinds = world::kEditsSolids, .bulk = 8}, .solids = std::make_shared<world::SolidList>(solids)},
      world::Packing::Compressed, seeds.emplace_back("edits", Bytes()).second);
}

void addVolume(Seeds& seeds) {
  static const test::Plot kPlot;
  const world::EditGrid grid(kPlot.manifest.terrain.heights);
  const world::VolumeParts parts{
      .vertices = {{{0, 9000, 0}, {0, 127, 0}, wgsl::kGroundLining}, {{0, 9000, 900}}, {{900, 9000, 0}}},
      .triangles = {0, 1, 2},
      .rim = {0, 1},
      .openings = {{.cut = {7, 7, 3}, .overhung = {8}, .area = {0, 2, 0}}},
      .lamps = {{.intensity = vec3(1), .reach = 9}}};
  Bytes& pack = seeds.emplace_back("edits", Bytes()).second;
  for (int level = grid.top; level >= grid.volumeLevel; --level) {
    world::EditTile tile{.summary = {world::kEditsVolume}};
    if (level > grid.volumeLevel) tile.quarters[0] = tile.summary;
    if (level <= grid.featureLevel) tile.volume = std::make_shared<world::Volume>(grid, world::TileKey{level}, parts);
    if (level == grid.featureLevel) tile.tunnels = tile.volume;
    world::appendEditTile(grid.codeOf({level}), tile, world::Packing::Compressed, pack);
  }
  for (const std::string_view line :
       {R"({"type":"dig","path":[[0,99,0],[4,101,2]],"radius":1,"roughness":1,"floor":0.5})",
        R"({"type":"soften","at":[0,100,0],"radius":2})", R"({"type":"hole","at":[3,3],"radius":2})",
        R"({"type":"light","at":[1,102,1],"color":"#fa0"})"})
    seeds.emplace_back("lines", Bytes(line.begin(), line.end()));
}

Status addSite(Seeds& seeds, const std::filesystem::path& site) {
  FF_TRY(const Bytes bytes, readFile(site / world::kManifestName));
  FF_TRY(const world::Manifest manifest, world::decodeManifest(bytes));
  seeds.insert(seeds.end(), {{"manifest", bytes}, {"manifest", world::encodeRecord(manifest)}});
  for (const world::Species& species : manifest.species) {
    FF_TRY(seeds.emplace_back("model", Bytes()).second, readFile(site / species.model.name()));
  }
  for (const world::TreeListCell& cell : manifest.treeList.cells) {
    if (!cell.file) continue;
    FF_TRY(seeds.emplace_back("trees", Bytes()).second, readFile(site / cell.file.name()));
  }
  for (const world::EditPack& pack : manifest.edits.packs) {
    FF_TRY(seeds.emplace_back("edits", Bytes()).second, readFile(site / pack.file.name()));
  }
  FF_TRY(const Bytes lines, readFile(site / "../source/edits.jsonl"));
  for (const auto line : std::views::split(lines, '\n')) seeds.emplace_back("lines", Bytes(line.begin(), line.end()));
  return {};
}

Status writeSeeds(const std::filesystem::path& site, const std::filesystem::path& folder) {
  Seeds seeds;
  addGrids(seeds);
  addMeshFiles(seeds);
  addSolids(seeds);
  addVolume(seeds);
  FF_CHECK(addSite(seeds, site));
  for (int number = 0; const auto& [reader, bytes] : seeds) {
    std::filesystem::create_directories(folder / reader);
    FF_CHECK(writeFile(folder / reader / concat("seed", number++), bytes));
  }
  return {};
}

}  // namespace
}  // namespace farfield

int main(int argc, char** argv) {
  const farfield::Status status =
      argc == 3 ? farfield::writeSeeds(argv[1], argv[2]) : farfield::fail("usage: fuzz_seeds SITE FOLDER");
  if (!status) std::cerr << status.error().message << '\n';
  return status ? 0 : 1;
}
