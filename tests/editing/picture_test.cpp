#include "editing/edited_world.h"
#include "editing/hut.h"
#include "editor/session.h"
#include "forest/forest_test.h"

namespace farfield::test {
namespace {

constexpr const char* kWorks = R"({"type":"raise","at":[-12,-30],"radius":14,"amount":6}
  {"type":"flatten","at":[14,-22],"radius":12,"height":1001}
  {"type":"raise","path":[[-6,-6],[9,-9]],"radius":0.7,"amount":-0.5}
  {"type":"paint","at":[-12,-30],"radius":9,"material":"chalk"}
  {"type":"paint","at":[-12,-28],"radius":2,"material":null}
  {"type":"area","polygon":[[20,-70],[60,-70],[50,-40]],"height":1008,"material":"clay"}
  {"type":"road","path":[[-60,-2],[-10,-14],[4,-50],[-30,-200]],"material":"chalk"})";

class EditedPicture : public ForestTest {
 protected:
  /// On 90 m samples.
  static std::shared_ptr<MemorySite> land() {
    auto site =
        std::make_shared<MemorySite>(TerrainSketch{.height = hills, .samples = ivec2(65), .spacing = dvec2(90)});
    site->manifest.layers = {{.name = "grass", .variation = 0, .meanColor = {0.1f, 0.3f, 0.05f}},
                             {.name = "chalk", .spare = true, .variation = 0, .meanColor = vec3(0.8f)},
                             {.name = "clay", .spare = true, .variation = 0, .meanColor = {0.6f, 0.2f, 0.1f}}};
    return site;
  }

  /// A world that is drawn and edited at once.
  struct Live {
    explicit Live(const std::shared_ptr<MemorySite>& site)
        : offscreen(open(site)), session(offscreen->site.manifest(), offscreen->site, [this](const auto& revision) {
            offscreen->site.revise(revision);
          }) {
      offscreen->settings.terrain.edited = true;
      edit("");
    }

    void request(editor::Session::Request::Kind kind, const std::string& lines) {
      session.add({kind, must(editor::readEdits(lines, offscreen->site.manifest().terrain)),
                   [](const Result<size_t>& done) { must(done); }});
      while (session.advance(100) != editor::Session::State::Idle) offscreen->site.update(0, true);
    }
    void edit(const std::string& lines) { request(editor::Session::Request::Kind::EditTogether, lines); }

    std::unique_ptr<renderer::Offscreen> offscreen;
    editor::Session session;
  };

  static reference::Figures againstReference(const std::shared_ptr<MemorySite>& site, renderer::Offscreen& offscreen,
                                             const Camera& camera) {
    reference::FrameProber prober(device(), offscreen, kSize);
    must(offscreen.settle(camera, kSize));
    const ScratchFolder folder;
    site->writeTo(folder.path());
    const auto exact = must(stream::SiteFolder::open(folder.path()));
    return reference::compare(must(reference::capture(prober, camera, exact->surface())),
                              trace(offscreen, *site, camera))
        .overall;
  }

  static constexpr Camera kNear{.eye = {0, 1004, 4}, .at = {0, 999, -20}},
      kAbove{.eye = {0, 1090, 40}, .at = {0, 1000, -40}};
};

TEST_F(EditedPicture, GroundAndPaintAreLikeTheReferenceInBothMeshes) {
  const auto site = land(), bare = land();
  publishInto(site, kWorks);
  for (const char* mode : {"cdlod", "clipmap"}) {
    for (const Camera& camera : {kNear, kAbove}) {
      const auto offscreen = open(site);
      must(offscreen->set("terrain.mode", mode));
      must(offscreen->set("anti_aliasing", "on"));
      const reference::Figures figures = againstReference(site, *offscreen, camera);
      EXPECT_LT(figures.terrainErrorPx.value(), 1) << mode;
      EXPECT_LT(figures.colorRmse.value(), 0.025) << mode;
      EXPECT_GT(againstReference(bare, *offscreen, camera).colorRmse.value(), 0.06) << "the edits are in view";
    }
  }
}

TEST_F(EditedPicture, WaterIsDrawnWhereQueriesFindItOverTheBedsThatTheyFind) {
  const auto site = land();
  publishInto(site, R"({"type":"lake","polygon":[[-50,-70],[0,-80],[-10,-30],[-45,-25]]}
                       {"type":"river","path":[[40,20],[20,-30],[45,-120]],"width":10}
                       {"type":"road","path":[[0,0],[70,-20]]})");
  const auto offscreen = open(site);
  EXPECT_LT(againstReference(site, *offscreen, kAbove).terrainErrorPx.value(), 1);
  reference::FrameProber prober(device(), *offscreen, kSize);
  const reference::Capture drawn = must(reference::capture(prober, kAbove, offscreen->site.surface()));
  const reference::Truth truth = trace(*offscreen, *site, kAbove);
  int wet = 0, wrong = 0;
  world::Box{ivec2(0), ivec2(kSize)}.forEach([&](ivec2 at) {
    const float share = truth.at(at.x, at.y).water;
    wet += share == 1 ? 1 : 0;
    wrong += (share == 1 && !drawn.water.at(at.x, at.y)) || (share == 0 && drawn.water.at(at.x, at.y)) ? 1 : 0;
  });
  EXPECT_GT(wet, 500);
  EXPECT_LT(wrong, wet / 25);
}

// A frame that is probed shades every bed.
TEST_F(EditedPicture, LeavingDeepBedsUnshadedChangesNoPixel) {
  const auto site = land();
  publishInto(site, R"({"type":"lake","polygon":[[-70,-110],[70,-110],[70,20],[-70,20]],"depth":20})");
  const auto offscreen = open(site);
  must(offscreen->set("anti_aliasing", "off"));
  const Image skipped = must(offscreen->render(kAbove, kSize));
  must(reference::FrameProber(device(), *offscreen, kSize).draw({.camera = kAbove, .immediate = true}));
  EXPECT_EQ(differingShare(skipped, must(offscreen->read())), 0);
  EXPECT_GT(differingShare(skipped, must(open(land())->render(kAbove, kSize))), 0.3) << "the lake is in view";
}

TEST_F(EditedPicture, AMovedSeaAndItsTwoShoresAreThoseOfAWorldThatWasBuiltSo) {
  const auto site = land(), flooded = land();
  const auto level = float(std::round(hills({0, -40})));
  for (const auto& own : {site, flooded}) own->manifest.layers[1].shore = own->manifest.layers[2].shore = true;
  site->manifest.climate.waterLevel = level - 40;
  flooded->manifest.climate.waterLevel = level;
  const auto moved = open(site), built = open(flooded);
  const Image before = must(moved->render(kAbove, kSize));
  must(moved->set("water.level", concat(level)));
  EXPECT_LT(differingShare(must(moved->render(kAbove, kSize)), must(built->render(kAbove, kSize))), 0.002);
  EXPECT_GT(differingShare(before, must(built->render(kAbove, kSize))), 0.2);
  must(moved->set("water", "off"));
  EXPECT_LT(againstReference(site, *moved, kAbove).colorRmse.value(), 0.03);
}

TEST_F(EditedPicture, ABridgeAHouseAndTheirShadowsAreLikeTheReferenceLiveAndBuilt) {
  const std::string river = R"({"type":"river","path":[[0,100],[0,-200]],"width":10})";
  const std::string road = R"({"type":"road","path":[[-80,-20],[80,-20]],"material":"chalk"}
    {"type":"building","polygon":[[14,-40],[26,-40],[26,-30],[14,-30]]})";
  const auto site = land();
  publishInto(site, river + "\n" + road);
  Live live(land());
  const auto built = open(site);
  for (renderer::Offscreen* offscreen : {live.offscreen.get(), built.get()}) {
    for (const auto& [key, value] : {std::pair{"shadows", "on"}, {"sun.azimuth", "20"}, {"sun.elevation", "25"}})
      must(offscreen->set(key, value));
  }
  const Camera camera{.eye = {-16, 1007, -6}, .at = {0, 1000, -20}};
  live.offscreen->settings.terrain.inlandWater = true;
  live.edit(road + "\n" + river);
  const Image drawn = must(built->render(camera, kSize));
  EXPECT_LT(differingShare(must(live.offscreen->render(camera, kSize)), drawn), 0.002);

  const reference::Capture probed = capture(*built, *site, camera);
  const reference::Truth truth = trace(*built, *site, camera);
  int solid = 0, misplaced = 0, dry = 0, mislit = 0;
  world::Box{ivec2(0), ivec2(kSize)}.forEach([&](ivec2 at) {
    const reference::TruePixel& pixel = truth.at(at.x, at.y);
    solid += pixel.vegetation == 1 ? 1 : 0;
    misplaced += std::abs(pixel.vegetation - probed.vegetation.at(at.x, at.y)) == 1 ? 1 : 0;
    if (pixel.water > 0) return;
    ++dry;
    mislit += std::abs(float(drawn.at(at.x, at.y).g) / 255 - pixel.color.g) > 0.12f ? 1 : 0;
  });
  EXPECT_GT(solid, 1000);
  EXPECT_LT(misplaced, solid / 50);
  EXPECT_LT(mislit, dry / 15);
}

TEST_F(EditedPicture, PropsAreLikeTheReferenceAsMeshesAndAsImpostors) {
  const auto site = land();
  const auto add = [&](const char* name, const world::Model& model) {
    const Seedling baked = bake(model, {.layout = "octahedral", .tileSize = 32}, 3, 4);
    for (const Bytes& file : baked.files) site->add(file);
    site->manifest.props.push_back({name, baked.species.model, baked.species.atlas, 1, kHutExtent, kHutExtent, true,
                                    model.materials[0].emission != vec3(0)});
  };
  add("plain", hut());
  add("lamp", hut({.color = {0.1f, 0.1f, 0.1f, 1}, .emission = {0.1f, 0.3f, 0.8f}}));
  add("gilt", hut({.color = {0.9f, 0.6f, 0.2f, 1}, .roughness = 0.5f, .metal = 1}));
  std::string far;
  for (int i = 0; i < 60; ++i) far += concat(i == 0 ? "[" : ",[", 14 * (i % 10) - 60, ",", -70 - 14 * (i / 10), "]");
  publishInto(site, R"({"type":"prop","model":"plain","at":[-9,-6],"yaw":30,"scale":[-1,1.5,1]}
                       {"type":"prop","model":"lamp","at":[0,-9],"yaw":200}
                       {"type":"prop","model":"gilt","at":[9,-6],"rotation":[0.2,0.3,0,0.9]}
                       {"type":"prop","model":"plain","yaw":50,"scale":[1,2,1.5],"points":[)" +
                        far + "]}");
  const auto offscreen = open(site);
  for (const auto& [key, value] : {std::pair{"shadows", "on"}, {"sun.azimuth", "120"}, {"anti_aliasing", "on"}})
    must(offscreen->set(key, value));
  for (const auto& [camera, meshes] : {std::pair{Camera{.eye = {0, 1006, 8}, .at = {0, 1001, -10}}, 3},
                                       {Camera{.eye = {0, 1060, -30}, .at = {0, 1000, -100}}, 0}}) {
    const reference::Figures figures = againstReference(site, *offscreen, camera);
    EXPECT_NEAR(figures.vegetationCoverageRatio.value(), 1, 0.1) << meshes;
    EXPECT_LT(figures.colorRmse.value(), 0.045) << meshes;
    EXPECT_EQ(count(*offscreen, camera).meshes, meshes);
  }
}

TEST_F(EditedPicture, ASolidSpeciesCannotBeSeenThrough) {
  const auto site = land();
  plant(*site, bake(hut({.color = {0.9f, 0, 0, 1}}), {.frames = 6, .tileSize = 64}, 3, 4), 14).density = 0;
  publishInto(site, R"({"type":"tree","species":"test","at":[0,-10]})");
  const Image picture = must(open(site)->render({.eye = {1, 1003, 0}, .at = {0, 1001, -10}}, kSize));
  int wall = 0;
  for (int y = 0; y < int(kSize.y); ++y) {
    int crossings = 0;
    const auto red = [&](int x) { return picture.at(x, y).r > 2 * picture.at(x, y).b; };
    for (int x = 1; x < int(kSize.x); ++x) {
      crossings += red(x) != red(x - 1) ? 1 : 0;
      wall += red(x) ? 1 : 0;
    }
    // A row may pass through the door.
    EXPECT_LE(crossings, 4) << "in row " << y;
  }
  EXPECT_GT(wall, 1000);
}

TEST_F(EditedPicture, APropMovesWithTheClock) {
  const auto site = land();
  world::Model lift = hut({.color = {0.9f, 0, 0, 1}, .motion = 0});
  lift.period = 4;
  lift.motions = {{{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}, {1, 0, 0, 0}, {0, 1, 0, 4}, {0, 0, 1, 0}}}};
  const Seedling baked = bake(lift, {.frames = 4, .tileSize = 16}, 3, 4);
  for (const Bytes& file : baked.files) site->add(file);
  site->manifest.props.push_back({.name = "lift",
                                  .model = baked.species.model,
                                  .atlas = baked.species.atlas,
                                  .whole = {{-3, 0, -2}, {3, 7, 2}},
                                  .moves = true});
  publishInto(site, R"({"type":"prop","model":"lift","at":[0,-14]})");
  const auto offscreen = open(site);
  offscreen->settings.solids.animation = true;
  must(offscreen->settle(kNear, kSize));
  const auto at = [&](double seconds) {
    offscreen->draw({.camera = kNear, .seconds = seconds}, kSize);
    return must(offscreen->read());
  };
  const Image first = at(100);
  EXPECT_TRUE(offscreen->scene.animated());
  EXPECT_GT(differingShare(first, at(102)), 0.02);
  EXPECT_LT(differingShare(first, at(104)), 0.001);
}

TEST_F(EditedPicture, ALiveEditShowsInTheNextFrameAsItWouldInASite) {
  const auto site = land(), built = land();
  plant(*site, conifer(), 14);
  plant(*built, conifer(), 14);
  const std::string edits = concat(kWorks, "\n", R"({"type":"clear","at":[0,0],"radius":25})");
  publishInto(built, edits);
  const Image expected = must(open(built)->render(kNear, kSize));

  Live live(site);
  const Image before = must(live.offscreen->render(kNear, kSize));
  EXPECT_GT(differingShare(before, expected), 0.15);
  live.edit(edits);
  EXPECT_FALSE(live.offscreen->scene.settled());
  live.offscreen->draw({.camera = kNear}, kSize);
  EXPECT_LT(differingShare(must(live.offscreen->read()), expected), 0.04);
  EXPECT_LT(differingShare(must(live.offscreen->render(kNear, kSize)), expected), 0.002);

  live.request(editor::Session::Request::Kind::Undo, "");
  EXPECT_LT(differingShare(must(live.offscreen->render(kNear, kSize)), before), 0.002);
}

TEST_F(EditedPicture, AFarEditShowsWholeInTheNextFrameOfARunningViewer) {
  constexpr Camera kAloft{.eye = {0, 1800, 1}, .at = {0, 1000, 0}, .fovY = 20};
  Live live(land());
  must(live.offscreen->set("anti_aliasing", "on"));
  must(live.offscreen->settle(kAloft, kSize));
  auto draw = [&, frame = 0]() mutable {
    live.offscreen->draw({.camera = kAloft, .seconds = ++frame / 60.0}, kSize);
    return must(live.offscreen->read());
  };
  for (int frame = 0; frame < 20; ++frame) draw();
  live.edit(R"({"type":"paint","at":[0,0],"radius":900,"material":"clay"})");
  const Image picture = draw();
  for (int y = 0; y < picture.size.y; ++y) {
    const Rgba pixel = picture.at(picture.size.x / 2, y);
    EXPECT_GT(pixel.r, pixel.g) << y;
  }
}

TEST_F(EditedPicture, MountainShadowsFollowALiveEdit) {
  const auto site = land(), built = land();
  const std::string wall = R"({"type":"raise","path":[[-150,-300],[-150,300]],"radius":80,"amount":300})";
  publishInto(built, wall);
  Live live(site);
  const auto reopened = open(built);
  for (renderer::Offscreen* offscreen : {live.offscreen.get(), reopened.get()}) {
    must(offscreen->set("shadows", "on"));
    must(offscreen->set("sun.azimuth", "270"));
  }
  const Camera down{.eye = {0, 1040, 1}, .at = {0, 1000, 0}};
  const Image sunny = must(live.offscreen->render(down, kSize)), shaded = must(reopened->render(down, kSize));
  live.edit(wall);
  EXPECT_GT(differingShare(sunny, shaded), 0.9);
  EXPECT_LT(differingShare(must(live.offscreen->render(down, kSize)), shaded), 0.01);
}

TEST_F(EditedPicture, TheFarCanopyHasWhatEditsClearAndSow) {
  const auto site = land();
  plant(*site, conifer(), 7).density = 0.15f;
  publishInto(site, R"({"type":"clear","at":[-700,0],"radius":900}
                       {"type":"scatter","at":[-700,0],"radius":400,"species":"test","density":0.6}
                       {"type":"area","polygon":[[400,-900],[1200,-900],[1200,0],[400,0]],"species":"test","density":0.9}
                       {"type":"road","path":[[300,300],[2000,600]],"width":150})");
  const auto offscreen = open(site);
  const Camera camera{.eye = {0, 4000, 1}, .at = {0, 1000, 0}, .fovY = 40};
  const gpu::DrawCounts counts = count(*offscreen, camera);
  EXPECT_EQ(counts.cards + counts.crowns, 0);
  must(offscreen->set("anti_aliasing", "on"));
  reference::FrameProber prober(device(), *offscreen, kSize);
  const reference::Capture drawn = must(reference::capture(prober, camera, offscreen->site.surface()));
  const reference::Truth truth = trace(*offscreen, *site, camera);
  // In the wood that was sown, the clearing around it, the area, the road, and what the rules grow.
  for (const ivec2 pixel : {ivec2(49, 48), ivec2(49, 78), ivec2(115, 28), ivec2(130, 68), ivec2(110, 88)}) {
    vec2 sums(0);
    world::Box{pixel - ivec2(6, 2), pixel + ivec2(6, 2)}.forEach(
        [&](ivec2 at) { sums += vec2(drawn.vegetation.at(at.x, at.y), truth.at(at.x, at.y).vegetation) / 48.0f; });
    EXPECT_NEAR(sums.x, sums.y, 0.06) << pixel.x << "," << pixel.y;
  }
}

}  // namespace
}  // namespace farfield::test
