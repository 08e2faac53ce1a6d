#include "world/edits/sheet.h"

#include "world/catmull_rom.h"

namespace farfield::world {

void Plane::copy(const Box& samples, float* to, int stride) const {
  const Box held = samples.within(box);
  if (held.empty()) return;
  const auto step = float(stepOf(channel));
  for (int y = held.low.y; y < held.high.y; ++y) {
    const int32_t* from = address({held.low.x, y});
    float* row = to + ptrdiff_t(y - samples.low.y) * stride + (held.low.x - samples.low.x);
    for (int x = 0; x < held.size().x; ++x) row[x] = float(from[x]) * step;
  }
}

double Plane::cubicAt(ivec2 cell, vec2 fraction) const {
  const Box taps{cell - 1, cell + 3}, held = taps.within(box);
  if (held.empty()) return 0;
  const vec4 across = catmullRomWeights(fraction.x), down = catmullRomWeights(fraction.y);
  // Relative to one sample, a level stretch comes out exactly.
  const double base = at(cell);
  double sum = 0;
  for (int y = 0; y < 4; ++y) {
    const ivec2 first = taps.low + ivec2(0, y);
    const int32_t* row = held == taps ? address(first) : nullptr;
    double mixed = 0;
    for (int x = 0; x < 4; ++x) mixed += across[x] * ((row ? row[x] : at(first + ivec2(x, 0))) - base);
    sum += down[y] * mixed;
  }
  return (base + sum) * stepOf(channel);
}

float Plane::linearAt(ivec2 cell, vec2 fraction) const {
  const auto row = [&](int y) {
    const auto west = float(at(cell + ivec2(0, y)));
    return west + (float(at(cell + ivec2(1, y))) - west) * fraction.x;
  };
  const float north = row(0);
  return (north + (row(1) - north) * fraction.y) * float(stepOf(channel));
}

double lifted(const Sheet& sheet, ivec2 cell, vec2 fraction, double height) {
  const Plane *lift = planeOf(sheet, kLift), *levelling = planeOf(sheet, kLevelling);
  if (levelling) height *= 1 - levelling->cubicAt(cell, fraction);
  return lift ? height + lift->cubicAt(cell, fraction) : height;
}

EditKinds kindsOf(const Sheet& sheet) {
  EditKinds kinds = 0;
  for (const auto& plane : sheet) kinds |= kindOf(plane->channel) | (isFade(plane->channel) ? kEditsFades : 0);
  return kinds;
}

}  // namespace farfield::world
