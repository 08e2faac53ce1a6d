#include "stream/site.h"

#include "stream/downloads.h"
#include "support/gpu_test.h"
#include "terrain/rig.h"

namespace farfield::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class Site : public GpuTest {
 protected:
  world::FileRef file(uint8_t content) { return source->memory.add(Bytes(100, content)); }

  stream::Request load(uint8_t content, float priority = 0) {
    return site->load(file(content), priority, [this](Bytes bytes) -> Status {
      delivered.push_back(bytes[0]);
      return {};
    });
  }

  void run(int frames) {
    for (int frame = 0; frame < frames; ++frame) site->update(seconds += 1.0 / 60, false);
  }

  [[nodiscard]] const world::Pyramid& heights() const { return site->manifest().terrain.heights; }

  std::shared_ptr<SlowSource> source =
      std::make_shared<SlowSource>(TerrainSketch{.height = hills, .samples = ivec2(257), .tileCells = 32});
  std::optional<stream::Site> site{std::in_place, source, source->memory.manifest};
  std::vector<int> delivered;
  double seconds = 0;
};

TEST_F(Site, FilesComeByPriorityAndOnlyFromUpdate) {
  const std::array requests{load(1, 20), load(2, 0), load(3, 10)};
  EXPECT_FALSE(site->idle());
  EXPECT_THAT(delivered, ElementsAre());
  run(1);
  EXPECT_THAT(delivered, ElementsAre(2, 3, 1));
  EXPECT_TRUE(site->idle());
  EXPECT_EQ(site->traffic().bytesFetched, 300U);
}

TEST_F(Site, FewFetchesAreOpenAtOnceAndAnUrgentOneGoesNext) {
  source->holding = true;
  std::vector<stream::Request> requests(40);
  for (uint8_t i = 0; i < 40; ++i) requests[i] = load(i, stream::kLater);
  run(3);
  EXPECT_EQ(std::ssize(source->waiting), stream::Downloads::kMaxOpen);
  requests.push_back(load(99, stream::kFirstPicture));
  source->answer(0);
  run(2);
  EXPECT_EQ(source->fetched.back(), file(99).name());
}

TEST_F(Site, ADroppedRequestIsCancelledAndItsLateAnswerIgnored) {
  source->holding = true;
  auto request = load(1);
  run(1);
  request = nullptr;
  run(1);
  EXPECT_THAT(source->cancelled, ElementsAre(source->waiting[0].id));
  source->answerAll();
  run(1);
  EXPECT_THAT(delivered, ElementsAre());
  EXPECT_TRUE(site->idle());
}

TEST_F(Site, AnAnswerMayComeAfterTheSiteIsGone) {
  source->holding = true;
  const auto request = load(1);
  site->tile(heights(), {0, {1, 1}});
  run(1);
  site.reset();
  EXPECT_EQ(source->cancelled.size(), 2U);
  source->answerAll();
  EXPECT_THAT(delivered, ElementsAre());
}

TEST_F(Site, ACallbackMayLoadAndDropRequests) {
  stream::Request first, second = load(2, 1), third;
  first = site->load(file(1), 0, [&](const Bytes&) -> Status {
    third = load(3);
    first = second = nullptr;
    return {};
  });
  site->update(0, true);
  EXPECT_THAT(delivered, ElementsAre(3));
}

TEST_F(Site, AFailureIsRetriedAfterAPause) {
  source->failuresLeft[file(1).name()] = 2;
  const auto request = load(1);
  run(10);
  EXPECT_EQ(source->fetched.size(), 1U);
  EXPECT_FALSE(site->idle());
  run(120);
  EXPECT_THAT(delivered, ElementsAre(1));
  EXPECT_THAT(site->takeErrors(), testing::IsEmpty());
}

TEST_F(Site, ADamagedTileIsNeverGivenAndItsRetriesEnd) {
  const world::TileKey key{0, {2, 3}};
  const std::string name = heights().record(key).file.name();
  source->memory.files.at(name).back() ^= 1;
  for (int frame = 0; frame < 2000; ++frame) {
    ASSERT_EQ(site->tile(heights(), key), nullptr);
    run(1);
  }
  EXPECT_EQ(std::ssize(source->fetched), stream::Downloads::kMaxAttempts);
  EXPECT_EQ(source->reported, source->fetched);
  EXPECT_TRUE(site->failed(heights(), key));
  EXPECT_TRUE(site->idle());
  EXPECT_THAT(site->takeErrors(), ElementsAre(testing::Field(&Error::message, HasSubstr(name + " is damaged"))));
}

TEST_F(Site, ATileThatNobodyAsksForAnyMoreIsCancelled) {
  source->holding = true;
  site->tile(heights(), {0, {0, 0}});
  run(20);
  EXPECT_EQ(source->cancelled.size(), 1U);
  EXPECT_TRUE(site->idle());
}

TEST_F(Site, DecodingIsSpreadOverFramesUnlessImmediate) {
  const auto large =
      std::make_shared<SlowSource>(TerrainSketch{.height = hills, .samples = ivec2(1025), .tileCells = 512});
  site.emplace(large, large->memory.manifest);
  site->update(seconds, true);
  for (int i = 0; i < 4; ++i) site->tile(heights(), {0, {i % 2, i / 2}});
  site->tile(heights(), {1, {0, 0}});
  run(2);
  EXPECT_EQ(site->traffic().finished, 0U) << "one large tile is too much for two frames";
  run(4);
  EXPECT_EQ(site->traffic().finished, 1U);
  const auto coarse = site->tile(heights(), {1, {0, 0}});
  ASSERT_NE(coarse, nullptr) << "the coarse one comes first";
  EXPECT_NEAR(coarse->at(300, 500), hills(heights().origin + dvec2(600, 1000) * heights().spacing), heights().step);
  site->update(seconds, true);
  EXPECT_EQ(site->traffic().finished, 5U);
}

TEST_F(Site, AFaultInALaterPartOfAFileIsReportedByName) {
  int parts = 0;
  const auto unpack = [&](float& workLeft) -> Result<bool> {
    workLeft = 0;
    if (++parts == 3) return fail("its third part is damaged");
    return false;
  };
  const auto request = site->load(file(1), 0, [](const Bytes&) -> Status { return {}; }, unpack);
  run(2);
  EXPECT_EQ(parts, 2);
  EXPECT_FALSE(site->idle());
  run(5);
  EXPECT_EQ(parts, 3);
  EXPECT_TRUE(site->idle());
  const auto namesBoth = testing::AllOf(HasSubstr(file(1).name()), HasSubstr("third part"));
  EXPECT_THAT(site->takeErrors(), ElementsAre(testing::Field(&Error::message, namesBoth)));
}

TEST_F(Site, TheCacheKeepsToItsBudgetByDroppingTheOldest) {
  constexpr uint64_t kBudget = 40'000;
  site.emplace(source, source->memory.manifest, kBudget);
  for (int i = 0; i < 64; ++i) {
    site->tile(heights(), {0, {0, 0}});
    site->tile(heights(), {0, {i % 8, i / 8}});
    run(1);
    ASSERT_LE(site->traffic().cachedBytes, kBudget);
  }
  EXPECT_EQ(source->fetched.size(), 64U);
  EXPECT_NE(site->tile(heights(), {0, {7, 7}}), nullptr);
  EXPECT_EQ(site->tile(heights(), {0, {1, 0}}), nullptr);
}

TEST_F(Site, AFileThatIsNoImageIsReportedByName) {
  const auto request = site->loadImage(device(), file(7), 0, [](const gpu::Texture&) -> Status { return {}; });
  run(1);
  EXPECT_TRUE(site->idle());
  EXPECT_THAT(site->takeErrors(), ElementsAre(testing::Field(&Error::message, HasSubstr(file(7).name()))));
}

}  // namespace
}  // namespace farfield::test
