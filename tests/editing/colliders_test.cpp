#include "farfield/colliders.h"

#include <map>
#include <random>

#include "api/late_site.h"
#include "editing/edited_world.h"
#include "editing/hut.h"

namespace farfield::test {
namespace {

/// A physics engine's view of the colliders.
class CollidersHost {
 public:
  explicit CollidersHost(const std::shared_ptr<World>& world) : world_(world), stream_(world) {}

  ColliderChanges step(std::span<const Body> bodies) {
    ColliderChanges changes = stream_.update(bodies);
    for (const uint32_t id : changes.removed) EXPECT_EQ(all.erase(id), 1U);
    for (const Collider& collider : changes.added) EXPECT_TRUE(all.emplace(collider.id, collider).second);
    return changes;
  }

  /// Steps until nothing more comes, and tells whether the first body was disturbed meanwhile.
  bool settle(const std::vector<Body>& bodies) {
    bool disturbed = false;
    for (int quiet = 0; quiet < 10; world_->update(++seconds_)) {
      const ColliderChanges changes = step(bodies);
      disturbed |= !changes.disturbed.empty() && changes.disturbed.front() == 0;
      quiet = changes.waiting.empty() && changes.added.empty() && !world_->busy() ? quiet + 1 : 0;
    }
    return disturbed;
  }

  /// The highest triangle over a place, and its collider.
  [[nodiscard]] std::pair<double, const Collider*> top(dvec2 place, std::optional<Collider::Kind> kind = {}) const {
    std::pair<double, const Collider*> highest(-INFINITY, nullptr);
    for (const auto& [id, mesh] : all) {
      if (kind.value_or(mesh.kind) != mesh.kind || glm::distance(xz(mesh.position), place) > 40) continue;
      for (size_t i = 0; i < mesh.indices.size(); i += 3) {
        const dvec3 a = cornerOf(mesh, i), b = cornerOf(mesh, i + 1), c = cornerOf(mesh, i + 2);
        const dvec2 share = glm::inverse(glm::dmat2(xz(b - a), xz(c - a))) * (place - xz(a));
        const double height = a.y + share.x * (b.y - a.y) + share.y * (c.y - a.y);
        if (std::min({share.x, share.y, 1 - share.x - share.y}) > -1e-9 && height > highest.first)
          highest = {height, &mesh};
      }
    }
    return highest;
  }

  static dvec3 cornerOf(const Collider& mesh, size_t index) {
    const float* at = &mesh.vertices[3 * size_t(mesh.indices[index])];
    return toGlm(mesh.position) + dvec3(at[0], at[1], at[2]);
  }

  std::map<uint32_t, Collider> all;

 private:
  std::shared_ptr<World> world_;
  Colliders stream_;
  double seconds_ = 0;
};

class StreamedColliders : public testing::Test {
 protected:
  static std::shared_ptr<MemorySite> land() {
    auto site = landOf({.height = [](dvec2 p) { return hills(3.0 * p); }, .samples = {257, 257}});
    site->manifest.terrain.detail.strength = 1;
    site->manifest.species.back().model = site->add(world::encodeModel(ball({0, 0.5f, 0}, 1)));
    addHut(*site);
    return site;
  }
  static Body bodyAt(double x, double z, double radius = 1) { return {.position = {x, 1000, z}, .radius = radius}; }

  EditedWorld world{land()};
  CollidersHost host{world.world};
};

constexpr const char* kRoughWorks = R"({"type":"road","path":[[-40,-9],[40,7]]}
  {"type":"raise","at":[3,7],"radius":2.5,"amount":-1.5}
  {"type":"raise","at":[-5.3,-7.6],"radius":0.7,"amount":0.4}
  {"type":"flatten","at":[8,-8],"radius":4,"height":1003})";

TEST_F(StreamedColliders, TheGroundIsWithinTwoCentimetresOfTheSurfaceEvenOverEarthworks) {
  world.edit(kRoughWorks);
  host.settle({bodyAt(0, 0, 12)});
  std::mt19937 random(1);
  std::uniform_real_distribution<double> within(-12, 12);
  for (int i = 0; i < 1000; ++i) {
    const dvec2 place{within(random), within(random)};
    const Ground ground = world.world->groundNow(place.x, place.y).value();
    ASSERT_LT(std::abs(host.top(place).first - ground.position.y) * ground.normal.y, 0.02) << place.x << " " << place.y;
  }
}

TEST_F(StreamedColliders, TheGroundHasThePitsAndArchesThatRaysMeet) {
  host.settle({bodyAt(0, 0, 10)});
  world.edit(R"({"type":"dig","at":[2,1000,1],"radius":4}
                {"type":"fill","path":[[-8,1008,-5],[8,1008,-5]],"radius":1.5})");
  EXPECT_TRUE(host.settle({bodyAt(0, 0, 10)}));
  std::mt19937 random(1);
  std::uniform_real_distribution<double> within(-8, 8);
  for (int i = 0; i < 300; ++i) {
    const dvec2 place{within(random), within(random)};
    const Ground ground = world.world->groundNow(place.x, place.y).value();
    const double top = host.top(place, Collider::Kind::Ground).first;
    ASSERT_LT(std::abs(top - ground.position.y) * ground.normal.y, 0.02) << place.x << " " << place.y;
  }
  EXPECT_NEAR(host.top({2, 1}, Collider::Kind::Ground).first, 996, 0.07);
}

TEST_F(StreamedColliders, TheGroundFacesUpAndHasNoCrack) {
  world.edit(kRoughWorks);
  host.settle({bodyAt(0, 0, 16)});
  // An inner edge is walked once each way.
  std::map<std::array<double, 4>, double> edges;
  for (const auto& [id, mesh] : host.all) {
    for (size_t i = 0; i < mesh.indices.size(); ++i) {
      const auto corner = [&](size_t step) { return CollidersHost::cornerOf(mesh, i - i % 3 + (i + step) % 3); };
      const dvec3 a = corner(0), b = corner(1);
      ASSERT_GT(glm::cross(b - a, corner(2) - a).y, 0);
      edges[{a.x, a.z, b.x, b.z}] = a.y + b.y;
    }
  }
  for (const auto& [edge, height] : edges) {
    if (std::max(std::abs(edge[0]), std::abs(edge[1])) > 17) continue;
    const auto back = edges.find({edge[2], edge[3], edge[0], edge[1]});
    ASSERT_NE(back, edges.end());
    ASSERT_NEAR(back->second, height, 1e-5);
  }
}

TEST_F(StreamedColliders, EachTrunkNearABodyComesOnce) {
  host.settle({bodyAt(100, 50, 30), bodyAt(110, 50, 30)});
  const auto trees = world.trees({100, 50}, 30);
  ASSERT_GT(trees.size(), 10U);
  for (const PlacedTree& tree : trees) {
    const auto isIts = [&](const auto& item) {
      const Collider& trunk = item.second;
      return trunk.kind == Collider::Kind::Trunk && xz(trunk.position) == xz(tree.position) &&
             std::abs(trunk.radius - tree.trunkRadius) + std::abs(trunk.height - tree.height) < 1e-5 &&
             trunk.name == world.world->info().species[tree.species];
    };
    EXPECT_EQ(std::ranges::count_if(host.all, isIts), 1);
  }
}

TEST_F(StreamedColliders, RocksPropsAndBridgesAreWhereTheyStand) {
  world.edit(R"({"type":"flatten","at":[0,0],"radius":300,"height":1000}
    {"type":"tree","species":"boulder","at":[-16,24],"height":3}
    {"type":"prop","id":"home","model":"hut","at":[20,25],"yaw":90,"scale":[2,3,1]}
    {"type":"river","path":[[-90,0],[90,0]],"width":10}
    {"type":"road","id":"way","path":[[0,-80],[0,80]]})");
  host.settle({bodyAt(0, 10, 25)});
  EXPECT_NEAR(host.top({-16, 24}, Collider::Kind::Rock).first, 1003, 0.05);
  EXPECT_NEAR(host.top({-16 + 1.2, 24}, Collider::Kind::Rock).first, 1001 + 1.6, 0.05);
  const auto [roof, prop] = host.top({20, 30.9});
  EXPECT_NEAR(roof, 1009, 0.01);
  EXPECT_EQ(prop->name + " " + prop->feature, "hut home");
  EXPECT_NEAR(host.top({20, 31.1}).first, 1000, 0.01);
  const auto [deck, bridge] = host.top({0.3, 0.2});
  EXPECT_EQ(bridge->kind, Collider::Kind::Bridge);
  EXPECT_EQ(bridge->feature, "way");
  EXPECT_NEAR(deck, world.hit({0.3, 1100, 0.2}, {0, -1, 0}).position.y, 0.02);
}

TEST_F(StreamedColliders, AnEditReplacesOnlyWhatItChangesAndDisturbsOnlyThoseBesideIt) {
  const std::vector bodies{bodyAt(4, 4), bodyAt(200, 4)};
  EXPECT_FALSE(host.settle(bodies));
  const double before = host.top({4, 4}).first;
  const uint32_t far = host.top({200, 4}).second->id;

  world.edit(R"({"type":"raise","at":[4,4],"radius":2,"amount":-1})");
  EXPECT_THAT(host.step(bodies).disturbed, testing::ElementsAre(0));
  EXPECT_NEAR(host.top({4, 4}).first, before - 1, 0.03);
  world.undo();
  world.edit(R"({"type":"prop","id":"a","model":"hut","at":[4,4],"y":1100})");
  EXPECT_TRUE(host.settle(bodies));
  EXPECT_NEAR(host.top({4, 4}).first, 1103, 0.01);
  world.edit(R"({"type":"remove","id":"a"})");
  host.settle(bodies);
  EXPECT_EQ(host.top({4, 4}).first, before);

  must(world.world->setRule(Ruled::Species, 0, {.density = 0}));
  must(world.world->setRule(Ruled::Species, 1, {.density = 0}));
  host.settle(bodies);
  for (const auto& [id, collider] : host.all) EXPECT_EQ(collider.kind, Collider::Kind::Ground);
  EXPECT_EQ(host.top({200, 4}).second->id, far);
}

TEST_F(StreamedColliders, ACrowdIsServedInTurnsAndForgottenWhenItHasGone) {
  std::vector<Body> crowd{bodyAt(NAN, 0), bodyAt(1e30, 0)};
  for (int i = 0; i < 200; ++i) crowd.push_back(bodyAt(-400 + 40 * (i % 20), 2 * (i - i % 20)));
  host.settle({bodyAt(0, 0)});
  EXPECT_GT(host.step(crowd).waiting.size(), 100U);
  host.settle(crowd);
  for (const Body& body : std::span(crowd).subspan(2)) ASSERT_TRUE(host.top(xz(body.position)).second);
  for (int i = 0; i < 130; ++i) host.step({});
  EXPECT_TRUE(host.all.empty());
}

TEST(CollidersOfACar, StayAheadOfItOverASlowNetworkAndComeAFewAtATime) {
  LateSite site({.height = hills, .samples = {513, 513}, .spacing = dvec2(4)});
  CollidersHost host(site.open());
  std::vector<Body> car{{.position = {-900, 1000, -700}, .velocity = {40, 0, 30}, .radius = 3}};
  EXPECT_THAT(host.step(car).waiting, testing::ElementsAre(0));
  for (int step = 0; step < 20; ++step, site.deliver()) host.step(car);
  for (int step = 0; step < 1800; ++step) {
    // Files take two seconds.
    if (step % 120 == 119) site.deliver();
    car[0].position = toVec3(toGlm(car[0].position) + toGlm(car[0].velocity) / 60.0);
    const ColliderChanges changes = host.step(car);
    ASSERT_TRUE(changes.waiting.empty()) << step;
    ASSERT_LE(changes.added.size(), 16U) << step;
    ASSERT_TRUE(step % 30 != 0 || host.top(xz(car[0].position)).second);
  }
  EXPECT_LT(host.all.size(), 250U);
}

}  // namespace
}  // namespace farfield::test
