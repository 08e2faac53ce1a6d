#include <random>

#include <gtest/gtest.h>
#include <ogr_geometry.h>

#include "import/native/gdal.h"
#include "import/vector/clipping.h"
#include "import/vector/filter.h"
#include "import/vector/sound_polygons.h"
#include "support/results.h"

namespace farfield::test {
namespace {

using import::Line, import::Polygon;

OGRPolygon forGeos(const Polygon& polygon) {
  OGRPolygon whole;
  const auto add = [&](const Line& line) {
    OGRLinearRing ring;
    for (const dvec2 point : line) ring.addPoint(point.x, point.y);
    ring.closeRings();
    whole.addRing(&ring);
  };
  add(polygon.outline);
  std::ranges::for_each(polygon.holes, add);
  return whole;
}

/// Counts the sides that a ray from the point crosses.
bool isInOddRings(const Polygon& polygon, dvec2 point) {
  bool odd = false;
  const auto count = [&](const Line& ring) {
    for (size_t i = 0, j = ring.size() - 1; i < ring.size(); j = i++) {
      const double share = (point.x - ring[i].x) / (ring[j].x - ring[i].x);
      odd ^= share >= 0 && share < 1 && glm::mix(ring[i].y, ring[j].y, share) > point.y;
    }
  };
  count(polygon.outline);
  std::ranges::for_each(polygon.holes, count);
  return odd;
}

TEST(SoundPolygons, ABowTieBecomesTwoTriangles) {
  const auto sound = import::soundPartsOf({{{0, 0}, {10, 10}, {10, 0}, {0, 10}}}, {dvec2(-50), dvec2(50)});
  EXPECT_TRUE(sound.repaired);
  ASSERT_EQ(sound.polygons.size(), 2);
  for (const Polygon& triangle : sound.polygons) EXPECT_DOUBLE_EQ(signedArea(triangle.outline), 25);
}

TEST(SoundPolygons, TheArmsOfAShapeThatLeavesTheBoxComeApart) {
  const Polygon horseshoe{{{0, 0}, {2, 0}, {2, 20}, {8, 20}, {8, 0}, {10, 0}, {10, 30}, {0, 30}}};
  const auto sound = import::soundPartsOf(horseshoe, {dvec2(-10), dvec2(10)});
  EXPECT_FALSE(sound.repaired);
  ASSERT_EQ(sound.polygons.size(), 2);
  for (const Polygon& arm : sound.polygons) EXPECT_DOUBLE_EQ(signedArea(arm.outline), 20);
}

TEST(SoundPolygons, AnyScribbleGivesRingsThatGeosAcceptsOverTheSameGround) {
  import::startGdal();
  std::mt19937 random(1);
  const Region box{dvec2(0), dvec2(100)};
  for (int round = 0; round < 300; ++round) {
    // On a coarse lattice, corners and sides often coincide.
    const double step = round % 2 == 0 ? 20 : 0.01;
    const auto scribble = [&] {
      Line ring(3 + random() % 7);
      for (dvec2& point : ring) point = dvec2{random() % int(141 / step), random() % int(141 / step)} * step - 20.0;
      return ring;
    };
    const Polygon given{scribble(), {scribble()}};
    std::vector<Polygon> plain;
    const std::vector<Polygon> sound = import::soundPartsOf(given, box).polygons;
    for (const Polygon& polygon : sound) {
      for (const Line& outline : import::withoutHoles(polygon, 8)) plain.push_back({outline});
      if (std::abs(signedArea(polygon.outline)) > 1)
        EXPECT_TRUE(isInOddRings(polygon, import::pointWithin(polygon) + dvec2(1e-6, 2e-7))) << round;
    }
    for (const Polygon& polygon : plain) {
      EXPECT_TRUE(forGeos(polygon).IsValid()) << round;
      EXPECT_LE(polygon.outline.size(), 8);
    }
    int wrong = 0;
    for (int i = 0; i < 400; ++i) {
      const dvec2 point = dvec2(ivec2(i % 20, i / 20)) * 6.0 - dvec2(7.123, 8.377);
      const auto covers = [&](const Polygon& polygon) { return isInOddRings(polygon, point); };
      const int expected = box.contains(point) && isInOddRings(given, point);
      wrong += std::ranges::count_if(sound, covers) != expected || std::ranges::count_if(plain, covers) != expected;
    }
    // A point may lie within the centimetre that corners are rounded by.
    EXPECT_LE(wrong, 2) << round;
  }
}

TEST(Clipping, ALineThatLeavesAndReturnsIsTwo) {
  const auto parts = import::clipLine({{0, 0}, {20, 0}, {20, 4}, {0, 4}}, {dvec2(-10), dvec2(10)});
  EXPECT_EQ(parts, (std::vector<Line>{{{0, 0}, {10, 0}}, {{10, 4}, {0, 4}}}));
}

TEST(Filter, ReadsConditionsAsSqlDoes) {
  const import::Attributes road{{{"KIND", "Path"}, {"width", "10"}, {"name:ca", "Camí d'Incles"}, {"two words", "x"}}};
  for (const char* text :
       {"", "kind = 'path'", "width > 9 AND width <= 1e1", "kind IN ('track', 'path')", "name:ca LIKE '%d''Inc_es'",
        "\"two words\" IS NOT NULL", "tunnel IS NULL", "tunnel <> 'yes'", "width BETWEEN 2 AND 10 and not (width=3)",
        "kind = 'a' AND width = 1 OR width = 10", "kind NOT IN ('a')", "width>-1"}) {
    EXPECT_TRUE(must(import::parseFilter(text)).passes(road)) << text;
  }
  for (const char* text : {"kind = 'pat'", "kind > 0", "tunnel < 1", "kind = 'a' AND (width = 1 OR width = 10)",
                           "kind NOT LIKE 'p%'", "width != 10.0", "kind LIKE 'p%x'"}) {
    EXPECT_FALSE(must(import::parseFilter(text)).passes(road)) << text;
  }
  for (const char* text : {"kind = path", "kind = 'path", "(width > 1", "width", "width > 1 width", "kind IN ()"})
    EXPECT_TRUE(errorOf(import::parseFilter(text)).starts_with("`where` cannot be read")) << text;
}

}  // namespace
}  // namespace farfield::test
