#include "builder/features/imported.h"

#include <algorithm>

#include "builder/cover.h"
#include "builder/edits/scenarios.h"
#include "builder/features/vector_features.h"
#include "builder/map/street_map.h"
#include "stream/native/site_folder.h"

namespace farfield::builder {

Status addImported(Recipe& recipe, editor::EditList& list, world::Manifest& manifest, SiteWriter& site,
                   const Progress& progress) {
  std::vector<edits::Edit> imported;
  stream::SiteFolder bare(site.folder(), manifest);
  if (!recipe.maps.empty()) {
    FF_TRY(imported, featuresOfMaps(recipe, bare, progress));
  }
  FF_TRY(VectorFeatures vectors, featuresOfVectors(recipe, bare, progress));
  std::ranges::move(vectors.edits, std::back_inserter(imported));
  if (!recipe.maps.empty() || vectors.fromOpenStreetMap) addCredit(manifest, openStreetMapCredit());
  putFirst(std::move(imported), list);
  blankUnpublished(recipe, list);
  std::erase_if(recipe.props, [&](const PropRecipe& model) {
    return model.implied && std::ranges::none_of(list.edits, [&](const edits::Edit& edit) {
             const auto* prop = std::get_if<edits::Prop>(&edit.action);
             return prop && prop->model == model.name;
           });
  });
  return {};
}

std::span<const edits::Edit> keepSoundImports(editor::EditList& list, const world::Manifest& manifest,
                                              const Progress& progress) {
  const auto end = list.edits.begin() + std::ranges::count(list.lines, 0);
  std::string example;
  const auto kept = std::remove_if(list.edits.begin(), end, [&](const edits::Edit& edit) {
    const Status sound = editor::checkEdit(manifest, edit, editor::Places::Inside);
    if (!sound && example.empty()) example = concat("'", *editor::featureIdOf(edit), "': ", sound.error().message);
    return !sound;
  });
  const auto count = size_t(kept - list.edits.begin());
  if (kept != end) progress.note(concat("Imported features left out: ", end - kept, ", such as ", example));
  list.lines.erase(list.lines.begin(), list.lines.begin() + (end - kept));
  list.edits.erase(kept, end);
  return std::span(list.edits).first(count);
}

void putFirst(std::vector<edits::Edit> first, editor::EditList& list) {
  list.lines.insert(list.lines.begin(), first.size(), 0);
  std::ranges::move(list.edits, std::back_inserter(first));
  list.edits = std::move(first);
}

}  // namespace farfield::builder
