#include "builder/project.h"

namespace farfield::test {
namespace {

class GeneratedLand : public Project {
 protected:
  Result<builder::Recipe> landOf(const std::string& keys, const std::string& before = "") {
    write("world.toml", concat(before, "[terrain]\n", keys));
    return builder::readRecipe(folder / "world.toml");
  }

  /// 33 x 33 heights, from edge to edge of a world 1 km wide.
  std::vector<float> heightsOf(const std::string& form, int seed) {
    const builder::Recipe land = must(landOf(concat("generate = '", form, "'\nsize = 1000\nseed = ", seed)));
    EXPECT_EQ(land.terrain.generatedSize, dvec2(1000));
    std::vector<float> heights(33 * 33);
    for (int i = 0; i < 33 * 33; ++i)
      heights[size_t(i)] = land.terrain.generated.at(dvec2(ivec2(i % 33, i / 33) - 16) * 31.25);
    return heights;
  }

  static float reliefOf(const std::vector<float>& heights) {
    return std::ranges::max(heights) - std::ranges::min(heights);
  }
};

TEST_F(GeneratedLand, AnIslandOfAnySeedHasSeaAllRound) {
  for (int seed = 0; seed < 8; ++seed) {
    const std::vector<float> heights = heightsOf("island", seed);
    for (size_t i = 0; i < 33; ++i) {
      ASSERT_LT(std::max({heights[i], heights[32 * 33 + i], heights[33 * i], heights[33 * i + 32]}), 0) << seed;
    }
    EXPECT_GT(std::ranges::count_if(heights, [](float height) { return height > 0; }), 33 * 33 / 5) << seed;
  }
}

TEST_F(GeneratedLand, TheSeedAloneDecidesTheShape) {
  EXPECT_EQ(heightsOf("hills", 3), heightsOf("hills", 3));
  EXPECT_NE(heightsOf("hills", 3), heightsOf("hills", 4));
}

TEST_F(GeneratedLand, AValleyIsSteeperThanHillsAndAPlainIsNearlyLevel) {
  const float hills = reliefOf(heightsOf("hills", 1));
  EXPECT_GT(reliefOf(heightsOf("valley", 1)), 2 * hills);
  EXPECT_GT(hills, 30);
  EXPECT_LT(reliefOf(heightsOf("plain", 1)), 15);
}

TEST_F(GeneratedLand, KeysOfTheFileGoOverThoseOfTheLand) {
  const builder::Recipe own = must(landOf("generate = 'island'"));
  EXPECT_EQ(own.climate.waterLevel, 0);
  EXPECT_EQ(own.title, "Island");
  const builder::Recipe changed =
      must(landOf("generate = 'island'\ndetail = 0\n[climate]\nwater_level = 12", "title = 'Skye'\n"));
  EXPECT_EQ(changed.climate.waterLevel, 12);
  EXPECT_EQ(changed.terrain.detail, 0);
  EXPECT_EQ(changed.title, "Skye");
}

TEST_F(GeneratedLand, KeysThatDoNotFitTogetherAreRefused) {
  const auto refusal = [&](const std::string& keys) {
    const auto land = landOf(keys);
    return land ? "" : land.error().message;
  };
  EXPECT_THAT(refusal("generate = 'iland'"), AllOf(HasSubstr("line 2"), HasSubstr("\"island\"?")));
  EXPECT_THAT(refusal("generate = 'hills'\nsize = 10"), HasSubstr("from 256 to 65536"));
  EXPECT_THAT(refusal("generate = 'hills'\nsource = 'ground.asc'"),
              AllOf(HasSubstr("world.toml"), HasSubstr("remove source")));
  EXPECT_THAT(refusal("source = 'ground.asc'\nseed = 2"), HasSubstr("`generate`"));
  EXPECT_THAT(refusal("generate = 'demo'\nsize = 1000"), HasSubstr("one size"));
}

}  // namespace

}  // namespace farfield::test
