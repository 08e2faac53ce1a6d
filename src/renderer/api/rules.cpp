#include "renderer/api/world_state.h"

namespace farfield {
namespace {

Status checkIndex(const WorldInfo& info, Ruled kind, size_t index) {
  if (index < (kind == Ruled::Material ? info.materials : info.species).size()) return {};
  return fail("this world has no such ", kind == Ruled::Material ? "material." : "species.");
}

Status checkRule(const Rule& rule) {
  const auto ascends = [](double low, double first, double second, double high) {
    return low <= first && first <= second && second <= high;
  };
  if (!ascends(-1e6, rule.lowest, rule.highest, 1e6)) return fail("altitude: it must be two heights, the lower first.");
  if (!ascends(0, rule.flattest, rule.steepest, 90))
    return fail("slope: it must be two angles from 0 to 90, the smaller first.");
  if (!ascends(0, rule.density, rule.density, 1)) return fail("density: it must be from 0 to 1.");
  if (!ascends(0, rule.treeLine, rule.treeLine, 1e4)) return fail("tree line: it must be from 0 to 10000 metres.");
  return {};
}

}  // namespace

Result<Rule> World::rule(Ruled kind, size_t index) const {
  FF_CHECK(checkIndex(info(), kind, index));
  const world::Manifest& manifest = state_->site.manifest();
  const world::Species* species = kind == Ruled::Species ? &manifest.species[index] : nullptr;
  const world::Rule& own = species ? species->rule : manifest.layers[index].rule;
  return Rule{own.altitude.x,
              own.altitude.y,
              own.slope.x,
              own.slope.y,
              species ? species->density : 1,
              species ? species->treeLine : 0};
}

Status World::setRule(Ruled kind, size_t index, const Rule& rule) {
  FF_CHECK(checkIndex(info(), kind, index));
  FF_CHECK(checkRule(rule));
  stream::Site& site = state_->site;
  const auto withRanges = [&](const world::Rule& old) {
    return world::Rule{{rule.lowest, rule.highest}, {rule.flattest, rule.steepest}, old.mask};
  };
  if (kind == Ruled::Material) {
    site.setRule(index, withRanges(site.manifest().layers[index].rule));
    return {};
  }
  world::Species species = site.manifest().species[index];
  if (species.listed) return fail(species.name, " stands where its list puts it, and has no rule.");
  species.rule = withRanges(species.rule);
  species.density = float(rule.density);
  species.treeLine = float(rule.treeLine);
  site.setSpecies(index, species);
  return {};
}

}  // namespace farfield
