#pragma once

#include "builder/project.h"

namespace farfield::test {

template <class Member>
std::vector<std::string> namesOf(const std::vector<Member>& members) {
  std::vector<std::string> names(members.size());
  std::ranges::transform(members, names.begin(), &Member::name);
  return names;
}

class StarterWorld : public Project {
 protected:
  Result<world::Manifest> buildAsStated(builder::Recipe recipe) {
    recipe.viewer = false;
    notes.clear();
    FF_TRY(world::Manifest manifest, builder::buildSite(recipe, folder / "site", {.note = [&](std::string_view line) {
                                                          notes += concat(line, "\n");
                                                        }}));
    FF_TRY(site, stream::SiteFolder::open(folder / "site"));
    for (const world::FileRef& file : world::filesOf(manifest)) FF_CHECK(site->read(file));
    return manifest;
  }
  Result<world::Manifest> buildAsStated(const std::string& tables) { return buildAsStated(must(recipe(tables))); }

  [[nodiscard]] double clearanceOf(dvec3 eye) const { return eye.y - site->surface().at(xz(eye))->height; }

  std::shared_ptr<stream::SiteFolder> site;
};

}  // namespace farfield::test
