#include "starter_world.h"

namespace farfield::test {
namespace {

class StarterForms : public StarterWorld {
 protected:
  /// The places of each species' trees in a world of these edits.
  std::map<std::string, std::vector<dvec2>> grown(const std::string& edits = "") {
    write("edits.jsonl", edits);
    builder::Recipe stated = must(recipe("lakes = false\nstreams = false\n"));
    stated.edits = folder / "edits.jsonl";
    const world::Manifest manifest = must(buildAsStated(stated));
    std::map<std::string, std::vector<dvec2>> places;
    for (const world::Tree& tree : trees()) places[manifest.species[tree.species].name].push_back(xz(tree.position));
    return places;
  }
};

TEST_F(StarterForms, WoodHasItsOldYoungAndDeadWhichGoWithTheirKind) {
  writeGround(20, [](int, int) { return 100; });
  const auto wood = grown();
  for (const char* name : {"beech", "old-beech", "young-beech", "snag", "log"})
    EXPECT_TRUE(wood.contains(name)) << name;
  EXPECT_FALSE(wood.contains("crag"));

  const auto cleared = grown(R"({"type":"clear","at":[0,0],"radius":900,"species":"beech"})");
  for (const char* name : {"beech", "old-beech", "young-beech"}) EXPECT_FALSE(cleared.contains(name)) << name;
  EXPECT_EQ(cleared.at("log"), wood.at("log"));
}

TEST_F(StarterForms, CragsStandOnCliffsAndKeepOffRoadsAndSculptedBanks) {
  writeGround(20, [](int x, int) { return 100 + 35 * std::max(x - 12, 0); });
  const auto crags = grown().at("crag");
  EXPECT_GT(crags.size(), 100);
  for (const dvec2 crag : crags) ASSERT_GT(crag.x, 0);

  const auto edited = grown(R"({"type":"road","path":[[100,-220],[100,220]],"width":5}
                                   {"type":"raise","path":[[-100,-200],[-100,200]],"radius":15,"amount":30})");
  for (const dvec2 crag : edited.at("crag")) ASSERT_TRUE(crag.x > 0 && std::abs(crag.x - 100) > 8) << crag.x;
}

}  // namespace
}  // namespace farfield::test
