#include "core/settings.h"

#include <gmock/gmock.h>

#include "support/results.h"

namespace farfield::test {
namespace {

using testing::HasSubstr;

struct SettingsTableTest : testing::Test {
  enum class Mode { Rings, Nodes };

  SettingsTableTest() {
    table.add("pixel_error", error, 0.1f, 16, "");
    table.add("steps", steps, 4, 64, "");
    table.add("shadows", shadows, "");
    table.add("mode", mode, {"rings", "nodes"}, "");
    table.addColor("color", color, "");
  }

  float error = 1;
  int steps = 8;
  bool shadows = true;
  Mode mode = Mode::Rings;
  vec3 color{0};
  SettingsTable table;
};

TEST_F(SettingsTableTest, ReadsBackWhatWasSet) {
  for (const auto& [key, text] : {std::pair{"pixel_error", "0.1"},
                                  {"steps", "64"},
                                  {"shadows", "off"},
                                  {"mode", "nodes"},
                                  {"color", "#80ff00"}}) {
    must(table.set(key, text));
    EXPECT_EQ(must(table.get(key)), text);
  }
  EXPECT_EQ(mode, Mode::Nodes);
  EXPECT_FALSE(shadows);
  EXPECT_NEAR(color.r, 0.2159, 1e-4);
}

TEST_F(SettingsTableTest, NamesTheNearestKey) {
  EXPECT_THAT(errorOf(table.set("pixelerror", "2")), HasSubstr("'pixel_error'"));
}

TEST_F(SettingsTableTest, KeepsTheValueWhenTheTextIsWrong) {
  for (const char* text : {"", "nan", "2x", "0", "1e99"}) {
    EXPECT_THAT(errorOf(table.set("pixel_error", text)), HasSubstr("from 0.1 to 16"));
  }
  EXPECT_THAT(errorOf(table.set("steps", "4.5")), HasSubstr("whole number"));
  EXPECT_THAT(errorOf(table.set("mode", "ring")), HasSubstr("rings or nodes"));
  EXPECT_EQ(error, 1);
  EXPECT_EQ(steps, 8);
}

}  // namespace
}  // namespace farfield::test
