#include "builder/start_view.h"

#include "builder/project.h"
#include "support/memory_site.h"

namespace farfield::test {
namespace {

TEST(StartView, FacesAwayFromANearEdgeThatNothingHides) {
  // The only dry land is a strip in the east, beyond which a low dike is the world's highest ground.
  MemorySite land(
      {.height = [](dvec2 p) { return p.x > 1500 ? 14.0 : 10.0; }, .samples = ivec2(33), .spacing = {100, 100}});
  const ScratchFolder folder;
  land.writeTo(folder / "site");
  const auto site = must(stream::SiteFolder::open(folder / "site"));
  const world::Viewpoint view = must(builder::chooseStartView(*site, [](dvec2 p) { return p.x < 900; }));
  EXPECT_GT(view.eye.x, 900);
  const dvec2 heading = glm::normalize(xz(view.at - view.eye));
  EXPECT_TRUE(land.manifest.terrain.heights.extent().contains(xz(view.eye) + 1400.0 * heading));
}

}  // namespace
}  // namespace farfield::test
