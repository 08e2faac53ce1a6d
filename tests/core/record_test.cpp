#include "world/record.h"

#include <gtest/gtest.h>

#include "support/results.h"
#include "world/species.h"

namespace farfield::test {
namespace {

TEST(Record, KeepsValuesAndDefaultsWhatAFileLacks) {
  const world::Species pine{.name = "pine", .model = {~uint64_t(1), 7}, .rule = {.slope = {3, 40}}, .listed = true};
  const auto read = must(world::decodeRecord<world::Species>(world::encodeRecord(pine)));
  EXPECT_EQ(read.name, "pine");
  EXPECT_EQ(read.model, pine.model);
  EXPECT_EQ(read.rule.slope, vec2(3, 40));
  EXPECT_EQ(read.rule.mask, -1);
  EXPECT_TRUE(read.listed);
  EXPECT_EQ(must(world::decodeRecord<world::Species>(world::encodeRecord(world::FileRef{}))).spacing, 6);
}

}  // namespace
}  // namespace farfield::test
