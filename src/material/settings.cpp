#include "material/settings.h"

namespace farfield::material {

void Settings::describe(SettingsTable& table) {
  table.add("ground", ground, {"layers", "plain"}, "Draw the ground with its materials, or in one colour");
  table.addColor("ground.color", plainColor, "The colour of plain ground");
  table.add("parallax", parallax, {"flat", "single", "march", "cones"}, "How the relief of the ground is traced");
  table.add("parallax.amplitude", amplitude, 0, 8, "Scales the relief of every layer");
  table.add("parallax.steps", steps, 4, 64, "The number of steps of the march");
  table.add("parallax.secant", secant, "Refine the march with three secant steps");
  table.add("parallax.shadows", selfShadows, "Let the relief shade itself");
  table.add("ground_cover", cover, "Draw grass, ferns, tussocks and stones, and the patches and drifts of open ground");
}

}  // namespace farfield::material
