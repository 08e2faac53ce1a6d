#include "builder/project.h"
#include "core/hash.h"
#include "editor/list/lines.h"
#include "world/water.h"

namespace farfield::test {
namespace {

constexpr int kLandSide = 161, kLandSpacing = 30;

class FoundWaters : public Project {
 protected:
  /// Two valleys that fall to the south and meet, with an uneven floor.
  static double valleys(int x, int y) {
    const double middle = 80 + 6 * std::sin(y / 9.0), apart = std::max(90 - y, 0) * 0.5;
    return 300 - 1.2 * y + 4 * std::abs(std::abs(x - middle) - apart) + 3 * valueNoise(vec2(x, y) / 2.0f, 1);
  }
  /// In the east one, a lake with an island.
  static double withLake(int x, int y) {
    const double out = glm::distance(dvec2(x, y), dvec2(95, 50));
    return out < 1.5 ? 245 : out < 9 ? 236 : out < 12 ? std::max(valleys(x, y), 239.0) : valleys(x, y);
  }

  void buildLand(const std::function<double(int, int)>& height, const std::string& more = "") {
    std::string text = concat("ncols ", kLandSide, "\nnrows ", kLandSide,
                              "\nxllcenter 400000\nyllcenter 4700000\ncellsize ", kLandSpacing, "\n");
    for (int i = 0; i < kLandSide * kLandSide; ++i)
      text += concat(std::lround(height(i % kLandSide, i / kLandSide)), " ");
    write("ground.asc", text);
    builder::Recipe world = must(recipe(more));
    world.viewer = world.trees = false;
    must(build(world));
    site = must(stream::SiteFolder::open(folder / "site"));
  }

  static dvec2 placeOf(double x, double y) {
    return (dvec2(x, y) - std::floor(kLandSide / 2.0)) * double(kLandSpacing);
  }
  double groundAt(dvec2 position) { return *site->surface().height(position); }
  /// Not a number on dry ground.
  double levelAt(dvec2 position) {
    world::Surface surface = site->surface();
    const double ground = groundAt(position);
    const world::Water water = *world::waterAt(site->manifest().climate, surface, position, ground);
    return water.covers(ground) ? water.level : NAN;
  }

  template <class Feature>
  std::vector<Feature> all() {
    const world::FileRef& file = site->manifest().edits.features;
    const Bytes text = file ? must(site->read(file)) : Bytes();
    std::vector<Feature> features;
    for (const edits::Edit& edit :
         must(editor::readEdits(std::string(text.begin(), text.end()), site->manifest().terrain)).edits) {
      if (const auto* own = std::get_if<Feature>(&edit.action)) features.push_back(*own);
    }
    return features;
  }

  /// Follows the water from the start of each stream, and gives the places where it ends.
  std::vector<dvec2> expectUnbrokenAndFalling() {
    const auto streams = all<edits::River>();
    std::vector<dvec2> ends;
    for (const edits::River& stream : streams) {
      double before = INFINITY;
      for (const edits::Place& place : stream.path) {
        const double level = levelAt({place.x, place.z});
        EXPECT_LE(level, before + 0.03) << stream.id << " at " << place.x << "," << place.z;
        before = level;
      }
      if (std::ranges::none_of(streams, [&](const auto& other) { return other.path.front() == stream.path.back(); }))
        ends.emplace_back(stream.path.back().x, stream.path.back().z);
    }
    return ends;
  }

  std::shared_ptr<stream::SiteFolder> site;
};

TEST_F(FoundWaters, StreamsFollowTheValleysToTheEdgeAndWidenOnTheWay) {
  buildLand(valleys);
  EXPECT_THAT(notes, AllOf(HasSubstr("km of streams"), Not(HasSubstr("level patch"))));
  const auto ends = expectUnbrokenAndFalling();
  ASSERT_EQ(ends.size(), 1);
  EXPECT_LT(glm::distance(ends[0], placeOf(80 + 6 * std::sin(160 / 9.0), 160)), 2 * kLandSpacing);
  const auto [narrowest, widest] = std::ranges::minmax(all<edits::River>(), {}, &edits::River::width);
  EXPECT_GT(widest.width, 2 * narrowest.width);
  EXPECT_GT(widest.path.back().z, 1000);
}

TEST_F(FoundWaters, ALevelPatchIsALakeThatKeepsItsIslandAndPassesItsStreamOn) {
  buildLand(withLake);
  EXPECT_THAT(notes, HasSubstr("1 level patch is a lake"));
  for (const int x : {88, 92, 98, 102}) EXPECT_NEAR(levelAt(placeOf(x, 50)), 235.85, 0.01) << x;
  EXPECT_LT(groundAt(placeOf(100, 50)), 230);
  EXPECT_EQ(groundAt(placeOf(95, 50)), 245);
  for (const dvec2 end : expectUnbrokenAndFalling())
    EXPECT_TRUE(end.y > 2300 || std::abs(levelAt(end) - 235.85) < 0.01);
  EXPECT_TRUE(std::isnan(levelAt(xz(site->manifest().start.eye))));
}

TEST_F(FoundWaters, NoSampleMovesBeyondTheBanks) {
  buildLand(withLake);
  int moved = 0;
  world::Box{ivec2(0), ivec2(kLandSide)}.forEach([&](ivec2 at) {
    const dvec2 place = placeOf(at.x, at.y);
    if (std::abs(groundAt(place) - std::round(withLake(at.x, at.y))) < 1e-3) return;
    ++moved;
    bool nearWater = false;
    world::Box{ivec2(-12), ivec2(13)}.forEach(
        [&](ivec2 aside) { nearWater |= !std::isnan(levelAt(place + dvec2(aside))); });
    EXPECT_TRUE(nearWater) << at.x << " " << at.y;
  });
  EXPECT_THAT(moved, AllOf(testing::Gt(200), testing::Lt(600)));
}

TEST_F(FoundWaters, ADamThatIsTooHighToCutHoldsAPool) {
  const auto dammed = [](int x, int y) { return std::max(valleys(x, y), y == 130 || y == 131 ? 165.0 : 0); };
  buildLand(dammed);
  EXPECT_THAT(notes, HasSubstr("through 1 pool"));
  EXPECT_THAT(levelAt(placeOf(86, 127)), AllOf(testing::Gt(158), testing::Lt(165)));
  EXPECT_EQ(expectUnbrokenAndFalling().size(), 1);

  buildLand(dammed, "lakes = false");
  EXPECT_THAT(all<edits::Lake>(), testing::IsEmpty());
  EXPECT_EQ(expectUnbrokenAndFalling().size(), 2);
  for (int x = 70; x < 100; ++x) EXPECT_GT(groundAt(placeOf(x, 130)), 157);
}

TEST_F(FoundWaters, AStreamEndsAtTheLevelOfTheSea) {
  georeference();
  buildLand([](int x, int y) { return std::max(valleys(x, y) - 150, 0.0); });
  const auto ends = expectUnbrokenAndFalling();
  ASSERT_FALSE(ends.empty());
  for (const dvec2 end : ends) EXPECT_NEAR(levelAt(end), 0.3, 1e-3) << end.x << " " << end.y;
}

TEST_F(FoundWaters, PlainsMesasAndTerracesAreNoLakes) {
  const auto hill = [](int x, int y) { return 200 - 5 * glm::distance(dvec2(x, y), dvec2(80)); };
  buildLand([&](int x, int y) { return std::clamp(hill(x, y), 20.0, 150.0); }, "streams = false");
  EXPECT_EQ(site->manifest().edits.packs.size(), 0);
  buildLand([](int x, int y) { return 100 + 4 * valueNoise(vec2(x, y) / 5.0f, 2) + x / 10.0; }, "streams = false");
  EXPECT_EQ(site->manifest().edits.packs.size(), 0);
}

TEST_F(FoundWaters, CanBeTurnedOffOrRemovedByAnEdit) {
  buildLand(withLake, "lakes = false\nstreams = false");
  EXPECT_EQ(site->manifest().edits.packs.size(), 0);
  write("edits.jsonl", R"({"type":"remove","id":"found lake 1"})");
  builder::Recipe world = must(recipe("streams = false"));
  world.viewer = world.trees = false;
  world.edits = folder / "edits.jsonl";
  EXPECT_FALSE(must(build(world)).hasInlandWater());
}

}  // namespace
}  // namespace farfield::test
