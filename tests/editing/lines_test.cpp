#include "editor/list/lines.h"

#include "editing/edited_world.h"

namespace farfield::test {
namespace {

using testing::AllOf, testing::HasSubstr, testing::StartsWith;

constexpr const char* kGood = R"({"type":"raise","path":[[0,0]],"radius":9,"amount":1})";

class Lines : public testing::Test {
 protected:
  std::shared_ptr<MemorySite> site = landOf({.height = hills, .spacing = dvec2(64)});
  EditedWorld world{site};
};

TEST_F(Lines, ABadEditIsRefusedWithItsLineAndFieldAndNothingChanges) {
  const uint64_t before = world.fingerprint();
  const std::vector<std::array<std::string, 3>> cases{
      {R"({"type":"rise"})", "type", "'raise'"},
      {R"({"path":[[0,0]]})", "type", "needs"},
      {R"({"type":"raise","path":[[0,0]],"raduis":9,"amount":1})", "raduis", "'radius'"},
      {R"({"type":"raise","path":[[0,0]],"radius":9})", "amount", "needs"},
      {R"({"type":"raise","path":[[0,0]],"radius":9,"amount":NaN})", "amount", "finite"},
      {R"({"type":"raise","path":[[0,0]],"radius":9,"amount":1e999})", "amount", "finite"},
      {R"({"type":"flatten","path":[[0,0]],"radius":9,"height":null})", "height", "finite"},
      {R"({"type":"raise","path":[[0,0]],"radius":"9","amount":1})", "radius", "number"},
      {R"({"type":"raise","path":[[0,0]],"amount":1})", "radius", "at least"},
      {R"({"type":"raise","path":[[0,0,0]],"radius":9,"amount":1})", "path", "[x, z]"},
      {R"({"type":"raise","path":[[0,5000]],"radius":9,"amount":1})", "path", "outside the world"},
      {R"({"type":"raise","path":[{"lon":1,"lat":2}],"radius":9,"amount":1})", "path", "no longitude"},
      {R"({"type":"raise","polygon":[[-4000,-4000],[4000,-4000],[0,4000]],"edge":1,"amount":1})", "polygon", "limit"},
      {R"({"type":"smooth","polygon":[[0,0],[9,9],[9,0],[0,9]]})", "polygon", "crosses itself"},
      {R"({"type":"smooth","polygon":[[0,0],[9,9],[0,0]]})", "polygon", "three corners"},
      {R"({"type":"smooth","path":[[0,0]],"radius":9,"strength":2})", "strength", "from 0 to 1"},
      {R"({"type":"smooth","path":[[0,0]],"radius":9,"pressure":[1,1]})", "pressure", "each point"},
      {R"({"type":"stamp","at":[0,0],"radius":9,"amount":1,"heights":[[0],[0,1]]})", "heights", "differ"},
      {R"({"type":"paint","path":[[0,0]],"radius":9,"material":"lava"})", "material", "grass, rock, cobbles"},
      {R"({"type":"scatter","path":[[0,0]],"radius":9,"species":{"oak":1}})", "species", "fir, birch, boulder"},
      {R"({"type":"road","path":[[0,0],[0,0]]})", "path", "two different"},
      {R"({"type":"remove","id":"mill"})", "id", "no feature 'mill'"}};
  for (const auto& [line, field, cause] : cases) {
    EXPECT_THAT(errorOf(world.tryEdit(concat(kGood, "\n\n", line, "\n", kGood))),
                AllOf(StartsWith(concat("line 3: ", field, ": ")), HasSubstr(cause)));
  }
  EXPECT_EQ(world.fingerprint(), before);
  EXPECT_TRUE(world.world->edits().empty());
}

TEST_F(Lines, ATypedEditIsCheckedAsALineIs) {
  const edits::Edit bad{edits::Raise{{.path = {{0, NAN}}, .radius = 9}, 1}};
  EXPECT_THAT(errorOf(world.await<std::monostate>([&](const auto& done) { world.world->edit(bad, done); })),
              StartsWith("path: "));
}

TEST_F(Lines, AFileAsEditorsSaveItReadsLikeAPlainOne) {
  world.edit(concat("\xef\xbb\xbf{\"version\":1}\r\n", kGood, "  \r\n\r\n\t", kGood, "\r\n"));
  EXPECT_EQ(world.world->edits().size(), 2);
  EXPECT_THAT(errorOf(world.tryEdit(concat("[", kGood, "]"))), HasSubstr("one edit to a line"));
  EXPECT_THAT(errorOf(world.tryEdit("{\n\"type\":\"raise\"\n}")), HasSubstr("on one line"));
  EXPECT_THAT(errorOf(world.tryEdit(R"({"version":2})")), HasSubstr("Update"));
}

TEST_F(Lines, ALastLineCutAnywhereLosesOnlyThatLine) {
  const std::string last = R"({"type":"tree","id":"é\u00e9","species":"fir","at":[-1.5e1,2],"layer":"x","yaw":3})";
  for (size_t length = 1; length < last.size(); ++length) {
    for (const std::string& padding : {std::string(), std::string(9, '\0')}) {
      const editor::EditList list =
          must(editor::readEdits(concat(kGood, "\n", last.substr(0, length), padding), site->manifest.terrain));
      EXPECT_EQ(list.edits.size(), 1);
      EXPECT_EQ(list.cutLine, 2);
    }
  }
}

TEST_F(Lines, EveryEditReadsBackFromItsOwnLine) {
  for (const edits::Edit& edit :
       must(editor::readEdits(joined(randomEdits(9, 200, 300)), site->manifest.terrain)).edits) {
    const std::string line = editor::lineOf(edit);
    EXPECT_EQ(editor::lineOf(must(editor::readEdits(line, site->manifest.terrain)).edits.at(0)), line);
  }
}

TEST_F(Lines, PlacesStayPutOnEarthWhenTheElevationIsReplaced) {
  // A grid of degrees, a wider one around another centre, and a turned map.
  const auto inDegrees = [](dvec2 centre) {
    return [=](dvec2 p) { return centre + p / dvec2(111'320 * std::cos(glm::radians(centre.y)), -111'320); };
  };
  const auto terrainOf = [&](const std::function<dvec2(dvec2)>& lonLatOf) {
    world::Terrain terrain = site->manifest.terrain;
    terrain.georeference = world::Georeference::fit(dvec2(4096), lonLatOf);
    return terrain;
  };
  const world::Terrain first = terrainOf(inDegrees({7, 60})), shifted = terrainOf(inDegrees({7.02, 60.015}));
  const world::Terrain turned =
      terrainOf([&](dvec2 p) { return inDegrees({7.01, 60})(dvec2(p.x + 0.04 * p.y, p.y - 0.04 * p.x)); });
  const dvec2 wanted = inDegrees({7, 60})({2500, -1800});
  const auto placeIn = [&](const world::Terrain& terrain, const std::string& header) {
    const auto list = must(editor::readEdits(header + "\n"
                                                      R"({"type":"tree","species":"fir","at":[2500,-1800]})",
                                             terrain));
    return editor::toGlm(std::get<edits::Tree>(list.edits.at(0).action).at);
  };
  EXPECT_EQ(placeIn(first, editor::headerLine(first)), dvec2(2500, -1800));
  EXPECT_LT(glm::distance(placeIn(turned, editor::headerLine(first)), turned.georeference.value().positionOf(wanted)),
            0.02);
  EXPECT_LT(glm::distance(placeIn(shifted, R"({"version":1,"origin":{"lon":7,"lat":60}})"),
                          shifted.georeference.value().positionOf(wanted)),
            0.02);
}

}  // namespace
}  // namespace farfield::test
