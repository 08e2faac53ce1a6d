#include <random>

#include "editing/edited_world.h"
#include "world/edits/edit_codec.h"

namespace farfield::test {
namespace {

std::shared_ptr<MemorySite> smallLand() {
  auto site = landOf({.height = hills, .samples = {101, 77}, .spacing = {24, 30}});
  site->manifest.terrain.detail.strength = 1;
  return site;
}

/// Edits crowd into the middle of a small world, so that they lie over each other.
class RandomEdits : public testing::TestWithParam<uint32_t> {
 protected:
  static constexpr double kReach = 300;

  dvec2 somewhere() {
    return std::apply([](auto... n) { return dvec2(n...); }, std::array{between(), between()});
  }
  double between() { return kReach * (double(random()) * 0x1p-32 - 0.5); }

  std::shared_ptr<MemorySite> site = smallLand();
  EditedWorld live{site};
  std::vector<std::string> lines = randomEdits(GetParam(), 60, kReach);
  std::mt19937 random{GetParam()};
};

TEST_P(RandomEdits, LiveAndReopenedWorldsAgreeToTheBit) {
  live.edit(joined(lines));
  publishInto(site, joined(lines));
  EditedWorld reopened(site);
  EXPECT_EQ(reopened.fingerprint(), live.fingerprint());
  for (int i = 0; i < 200; ++i) {
    const dvec2 at = somewhere();
    ASSERT_EQ(reopened.height(at), live.height(at));
  }
  EXPECT_EQ(reopened.trees({0, 0}, kReach), live.trees({0, 0}, kReach));
}

TEST_P(RandomEdits, EditingOnInAReopenedWorldIsLikeNeverHavingClosedIt) {
  std::erase_if(lines, [](const std::string& line) { return line.find("hidden") != std::string::npos; });
  const std::span all(lines);
  live.edit(joined(all));
  publishInto(site, joined(all.first(30)));
  EditedWorld reopened(site);
  reopened.edit(joined(all.subspan(30)));
  EXPECT_EQ(reopened.fingerprint(), live.fingerprint());
}

TEST_P(RandomEdits, EachUndoAndRedoGivesThatStateToTheBit) {
  const std::vector<PlacedTree> trees = live.trees({0, 0}, kReach);
  std::vector states{live.fingerprint()};
  for (const std::string& line : lines) {
    live.edit(line);
    states.push_back(live.fingerprint());
  }
  for (size_t left = lines.size(); left-- > 0;) {
    ASSERT_TRUE(live.undo());
    ASSERT_EQ(live.fingerprint(), states[left]) << lines[left];
  }
  EXPECT_FALSE(live.undo());
  EXPECT_EQ(live.trees({0, 0}, kReach), trees);
  while (live.redo()) continue;
  EXPECT_EQ(live.fingerprint(), states.back());
}

/// Of the height field, which the shell of a tunnel may lie over.
double fieldAt(EditedWorld& world, dvec2 at) {
  world.height(at);
  return world.world->state().site.surface().height(at).value();
}

TEST_P(RandomEdits, NoCrackOpensAtTheBorderOfAnyTile) {
  live.edit(joined(lines));
  const world::EditGrid grid(site->manifest.terrain.heights);
  for (int i = 0; i < 3000; ++i) {
    const int axis = i % 2;
    const dvec2 side = grid.cellSize(grid.finest + i % 11) * double(world::kEditTileCells);
    dvec2 at = somewhere(), across(0);
    at[axis] = grid.origin[axis] + std::round((at[axis] - grid.origin[axis]) / side[axis]) * side[axis];
    across[axis] = 1e-6;
    ASSERT_NEAR(fieldAt(live, at - across), fieldAt(live, at + across), 1e-3) << at.x << "," << at.y;
  }
}

TEST_P(RandomEdits, RaysMeetTheEditedGroundFirstWhereAFineMarchDoes) {
  live.edit(joined(lines));
  for (int i = 0; i < 25; ++i) {
    const dvec2 from = somewhere(), to = somewhere();
    const dvec3 origin(from.x, live.height(from) + 3, from.y),
        direction = glm::normalize(dvec3(to.x, live.height(to) - 1, to.y) - origin);
    double marched = 0;
    while ((origin + marched * direction).y > live.height(xz(origin + marched * direction))) marched += 0.05;
    const auto hit = must(live.await<std::optional<Ground>>(
        [&](const auto& done) { live.world->raycast(toVec3(origin), toVec3(direction), 1e4, done); }));
    EXPECT_NEAR(glm::distance(toGlm(hit.value().position), origin), marched, 0.06);
  }
}

TEST_P(RandomEdits, TheBoundsOfEverySquareHoldItsGround) {
  live.edit(joined(lines));
  stream::Site& tiles = live.world->state().site;
  world::EditReader reader(site->manifest.terrain.heights, tiles);
  for (int i = 0; i < 3000; ++i) {
    const dvec2 at = somewhere();
    const double height = fieldAt(live, at);
    const int level = reader.grid().finest + i % (reader.grid().top - reader.grid().finest);
    const world::TileKey square{level, ivec2((at - reader.grid().origin) / reader.grid().cellSize(level + 4))};
    const Region region = reader.grid().regionOf(level + 4, {square.at, square.at + 1});
    world::GroundBounds source{1e9f, -1e9f, 0.01f};
    world::Box{ivec2(0), ivec2(6)}.forEach([&](ivec2 probe) {
      const dvec2 place = probe == ivec2(5) ? at : glm::mix(region.low, region.high, glm::min(dvec2(probe) / 4.0, 1.0));
      live.height(place);
      const auto under = float(tiles.surface().sourceHeight(place).value());
      source = {std::min(source.low, under), std::max(source.high, under), source.slack};
    });
    const world::GroundBounds bounds = reader.bounds(square, source, true).value();
    ASSERT_GE(height, bounds.low - bounds.slack) << "level " << level;
    ASSERT_LE(height, bounds.high + bounds.slack) << "level " << level;
  }
}

INSTANTIATE_TEST_SUITE_P(Seeds, RandomEdits, testing::Values(1, 2, 3, 4));

class History : public testing::Test {
 protected:
  std::shared_ptr<MemorySite> site = smallLand();
  EditedWorld world{site}, other{site};
};

TEST_F(History, AStrokeThatIsDrawnOnEndsAsIfGivenWholeAndIsOneStep) {
  const std::string under = R"({"type":"flatten","path":[[10,0],[40,30]],"radius":2,"height":1003}
                               {"type":"road","path":[[-90,9],[200,40]]})";
  world.edit(under);
  const uint64_t before = world.fingerprint();
  other.edit(under);
  for (const char* kind : {R"("raise","amount":3)", R"("flatten")", R"("smooth")", R"("erode")", R"("ramp")",
                           R"("paint","material":"rock")", R"("clear")"}) {
    std::string path = "[0,0],[3,2]", stroke;
    for (int i = 2; i < 30; ++i) {
      path += concat(",[", 3 * i, ",", std::round(30 * std::sin(i / 5.0)), "]");
      stroke = concat(R"({"type":)", kind, R"(,"radius":12,"path":[)", path, "]}");
      i == 2 ? world.edit(stroke) : world.amend(stroke);
    }
    other.edit(stroke);
    EXPECT_EQ(world.fingerprint(), other.fingerprint()) << kind;
    world.undo();
    other.undo();
    EXPECT_EQ(world.fingerprint(), before) << kind;
  }
}

TEST_F(History, EditsMadeTogetherAreOneStepAndANewEditEndsRedoing) {
  const std::string two = R"({"type":"raise","at":[0,0],"radius":9,"amount":1}
                             {"type":"tree","species":"fir","at":[0,0]})";
  world.edit(two);
  must(world.tryEdit(two, true));
  world.undo();
  EXPECT_EQ(world.world->edits().size(), 2);
  world.redo();
  EXPECT_EQ(world.world->edits().size(), 4);
  world.undo();
  world.undo();
  world.edit(two);
  EXPECT_FALSE(world.redo());
  other.edit(world.world->editsAsLines());
  EXPECT_EQ(other.fingerprint(), world.fingerprint());
}

TEST_F(History, ASiteHoldsNothingThatWasRemovedReplacedOrHidden) {
  const std::string kept = R"({"type":"raise","at":[0,0],"radius":30,"amount":4}
                              {"type":"road","id":"a","path":[[0,0],[90,0]]})";
  const auto clean = smallLand();
  publishInto(clean, kept);
  publishInto(site, concat(R"({"type":"tree","id":"secret","species":"fir","at":[5,5]}
                              {"type":"road","id":"a","path":[[0,50],[90,0]]}
                              {"type":"smooth","at":[0,0],"radius":20,"layer":"draft"}
                              )",
                           kept, R"(
                              {"type":"remove","id":"secret"}
                              {"type":"layer","name":"draft","hidden":true})"));
  EXPECT_EQ(world::encodeManifest(site->manifest), world::encodeManifest(clean->manifest));
}

TEST_F(History, AListThatLacksATileChangesNothingAndWorksOnceThatHasCome) {
  const std::string list = R"({"type":"raise","at":[0,0],"radius":30,"amount":4}
                              {"type":"road","path":[[-1100,0],[1100,0]]})";
  const auto lost = site->files.extract(site->manifest.terrain.heights.record({0, {1, 0}}).file.name());
  const uint64_t before = world.fingerprint();
  EXPECT_THAT(errorOf(world.tryEdit(list)), testing::HasSubstr("could not be loaded"));
  EXPECT_EQ(world.fingerprint(), before);
  EXPECT_TRUE(world.world->edits().empty());
  site->files[lost.key()] = lost.mapped();
  world.world->retry();
  world.edit(list);
  other.edit(list);
  EXPECT_EQ(world.fingerprint(), other.fingerprint());
}

TEST_F(History, APackCutAtAnyLengthIsRefusedOrEndsBetweenTiles) {
  publishInto(site, joined(randomEdits(5, 4, 100)) + R"({"type":"road","path":[[0,0],[30,9]]})");
  const Bytes& pack = site->files.at(site->manifest.edits.packs.at(0).file.name());
  const size_t tiles = must(world::decodeEditPack(site->manifest, pack)).size();
  size_t accepted = 0;
  for (size_t length = 0; length < pack.size(); ++length)
    accepted += world::decodeEditPack(site->manifest, std::span(pack).first(length)) ? 1 : 0;
  EXPECT_EQ(accepted, tiles);
}

}  // namespace
}  // namespace farfield::test
