#include "editing/caves.h"
#include "editing/hut.h"
#include "forest/forest_test.h"

namespace farfield::test {
namespace {

class CavePicture : public ForestTest {
 protected:
  static std::shared_ptr<MemorySite> landWith(const std::string& edits, double (*height)(dvec2) = ridge) {
    auto site =
        std::make_shared<MemorySite>(TerrainSketch{.height = height, .samples = ivec2(257), .spacing = dvec2(6)});
    site->manifest.layers = {{.name = "grass", .variation = 0, .meanColor = {0.1f, 0.3f, 0.05f}},
                             {.name = "chalk", .spare = true, .variation = 0, .meanColor = vec3(0.5f)}};
    publishInto(site, edits);
    return site;
  }

  static reference::ProbedFrame probe(renderer::Offscreen& offscreen, const Camera& camera) {
    must(offscreen.settle(camera, kSize));
    return must(reference::FrameProber(device(), offscreen, kSize).draw({.camera = camera, .immediate = true}));
  }

  static vec3 middleOf(renderer::Offscreen& offscreen, const Camera& camera) {
    return linearFromSrgb(vec3(must(offscreen.render(camera, kSize)).at(kSize.x / 2, kSize.y / 2)) / 255.0f);
  }
};

TEST_F(CavePicture, NoBackgroundShowsInsideTheGroundsOutlineFromAnyDistance) {
  const auto site = landWith(joined(randomCarvings(3, 24, 16, ridge)));
  const auto offscreen = open(site);
  std::mt19937 random(4);
  std::uniform_real_distribution<double> within(-1, 1);
  for (int view = 0; view < 12; ++view) {
    must(offscreen->set("terrain.mode", view % 2 == 0 ? "cdlod" : "clipmap"));
    // From above, so that every ray must end on the ground.
    const double distance = 12 * std::exp2(view / 2.0);
    const dvec3 at{9 * within(random), 125, 9 * within(random)};
    const dvec3 eye = at + dvec3(0, 10, 0) + distance * dvec3{0.6 * within(random), 1, 0.6 * within(random)};
    const auto frame = probe(*offscreen, {.eye = toVec3(eye), .at = toVec3(at), .fovY = 25});
    EXPECT_EQ(std::ranges::count(frame.probe.pixels, 0.0f, &vec4::x), 0) << "view " << view;
  }
}

TEST_F(CavePicture, TheHillBehindShowsThroughATunnel) {
  const auto site = landWith(kBore, [](dvec2 p) { return ridge(p) + 2 * (ridge({0, (p.y + 400) / 4}) - 100) / 3; });
  const auto offscreen = open(site);
  for (const double z : {70.0, 10.0}) {
    const Camera camera{.eye = {0, 103, z}, .at = {0, 103, -100}, .fovY = 30};
    world::Surface bare(site->manifest.terrain, *site, nullptr);
    const double behind = z + 60 + world::raycast(bare, {0, 103, -60}, {0, 0, -1})->distance;
    EXPECT_NEAR(probe(*offscreen, camera).visibleDepth(ivec2(kSize) / 2), behind, 0.1 * behind);
  }
}

TEST_F(CavePicture, DaylightFadesWithDepthAndLampsAreLikeTheReference) {
  const auto site = landWith(concat(kBore, "\n", R"({"type":"coat","at":[0,102,0],"radius":60,"material":"chalk"}
    {"type":"dig","at":[300,50,0],"radius":4,"material":"chalk"}
    {"type":"light","at":[300,50,0],"color":"#fff","intensity":8})"));
  const auto offscreen = open(site);
  must(offscreen->set("lamp", "off"));
  const auto floorAt = [&](double z) { return middleOf(*offscreen, {.eye = {0, 102, z}, .at = {0, 100, z - 0.1}}).g; };
  EXPECT_GT(floorAt(30), 3 * floorAt(15));
  EXPECT_GT(floorAt(15), floorAt(0));
  const float dark = floorAt(0);
  must(offscreen->set("lamp", "auto"));
  EXPECT_GT(floorAt(0), dark + 0.05);

  must(offscreen->set("lamp", "off"));
  const Camera inChamber{.eye = {300, 50, 2}, .at = {300, 50, -4}};
  // Albedo over pi, times three times the intensity, over the square of the distance; and the fade towards its reach.
  EXPECT_NEAR(middleOf(*offscreen, inChamber).g, 0.5 / kPi * 24 / 16.25 * std::pow(1 - 16.0 / 400, 2), 0.02);
  const reference::Figures figures =
      reference::compare(capture(*offscreen, *site, inChamber), trace(*offscreen, *site, inChamber)).overall;
  EXPECT_LT(figures.colorRmse.value(), 0.02);
}

TEST_F(CavePicture, RockBlocksLampsAndDaylight) {
  // A closed chamber beside the bore's mouth; two more with a metre between them; and a pillar in the open.
  const auto site = landWith(concat(kBore, "\n", R"({"type":"dig","at":[7,102,20],"radius":3,"material":"chalk"}
    {"type":"dig","at":[300,50,0],"radius":3,"material":"chalk"}
    {"type":"dig","at":[307,50,0],"radius":3,"material":"chalk"}
    {"type":"light","at":[300,50,0],"color":"#fff","intensity":8}
    {"type":"fill","path":[[-300,100,203],[-300,110,203]],"radius":1.5}
    {"type":"light","at":[-300,103,206],"color":"#fff","intensity":30})"));
  const auto offscreen = open(site);
  must(offscreen->set("lamp", "off"));
  EXPECT_GT(middleOf(*offscreen, {.eye = {0, 102, 20}, .at = {0, 100, 19.9}}).g, 0.002);
  EXPECT_EQ(middleOf(*offscreen, {.eye = {7, 102, 20}, .at = {7, 100, 17}}).g, 0);
  EXPECT_GT(middleOf(*offscreen, {.eye = {300, 50, 0}, .at = {310, 50, 0}}).g, 0.2);
  const Camera nextDoor{.eye = {307, 50, 0}, .at = {310, 50, 0}};
  EXPECT_EQ(middleOf(*offscreen, nextDoor).g, 0);
  EXPECT_LT(reference::compare(capture(*offscreen, *site, nextDoor), trace(*offscreen, *site, nextDoor))
                .overall.colorRmse.value(),
            0.01);
  const auto groundAt = [&](double z) {
    return middleOf(*offscreen, {.eye = {-300, 102, z}, .at = {-300, 100, z - 0.1}}).g;
  };
  EXPECT_GT(groundAt(212), 1.1 * groundAt(240));
  EXPECT_NEAR(groundAt(200), groundAt(240), 0.005);
}

TEST_F(CavePicture, APropIsDarkInAClosedCaveAndLitUnderAHole) {
  auto site = landWith("");
  plant(*site, conifer(), 10).density = 0;
  addHut(*site);
  publishInto(site, R"({"type":"dig","at":[300,50,200],"radius":8}
    {"type":"prop","model":"hut","at":[300,200],"y":46}
    {"type":"hole","at":[0,200],"radius":5}
    {"type":"prop","model":"hut","at":[0,200],"y":93}
    {"type":"prop","model":"hut","at":[-300,200]})");
  const auto offscreen = open(site);
  must(offscreen->set("lamp", "off"));
  const auto roofAt = [&](double x, double y) {
    return middleOf(*offscreen, {.eye = {x, y + 2, 200}, .at = {x, y, 199.9}}).r;
  };
  EXPECT_EQ(roofAt(300, 49), 0);
  EXPECT_GT(roofAt(0, 96), 0.3 * roofAt(-300, 103));
}

TEST_F(CavePicture, WhatIsBuriedIsDrawnOnlyThroughAnOpening) {
  const auto offscreen = open(landWith(concat(kBore, "\n", R"({"type":"dig","at":[300,80,200],"radius":8})")));
  EXPECT_EQ(count(*offscreen, {.eye = {300, 102, 230}, .at = {300, 80, 200}, .fovY = 30}).meshTriangles, 0U);
  EXPECT_GT(count(*offscreen, {.eye = {300, 80, 203}, .at = {300, 80, 200}}).meshTriangles, 0U);
}

TEST_F(CavePicture, AnArchCastsItsShadow) {
  const auto site = landWith(R"({"type":"fill","path":[[-20,110,200],[20,110,200]],"radius":3})");
  const auto offscreen = open(site);
  must(offscreen->set("shadows", "on"));
  must(offscreen->set("sun.azimuth", "180"));
  must(offscreen->set("sun.elevation", "45"));
  const auto groundAt = [&](double z) { return middleOf(*offscreen, {.eye = {0, 102, z}, .at = {0, 100, z - 0.1}}).g; };
  EXPECT_LT(groundAt(190), 0.6 * groundAt(200));
}

TEST_F(CavePicture, ACaveUnderALakeIsDry) {
  const auto site = landWith(R"({"type":"lake","polygon":[[-30,170],[30,170],[30,230],[-30,230]],"depth":4}
                                {"type":"dig","path":[[-60,85,200],[60,85,200]],"radius":4})");
  const auto offscreen = open(site);
  const auto wetPixels = [&](const Camera& camera) {
    return std::ranges::count_if(probe(*offscreen, camera).probe.pixels, [](vec4 pixel) { return pixel.w > 0; });
  };
  EXPECT_GT(wetPixels({.eye = {0, 130, 200}, .at = {0, 100, 199}}), 1000);
  EXPECT_EQ(wetPixels({.eye = {0, 85, 200}, .at = {9, 85, 200}}), 0);
  EXPECT_EQ(wetPixels({.eye = {-50, 85, 200}, .at = {9, 85, 200}}), 0);
}

}  // namespace
}  // namespace farfield::test
