#pragma once

#include "builder/recipe.h"
#include "editor/list/lines.h"

namespace farfield::builder {

/// Adds the models of the recipe's props and the files that its edits name, and puts the props of its lists before
/// those edits. A model that cannot be read gets a note, and its props are left out.
Status addProps(const Recipe& recipe, editor::EditList& edits, world::Manifest& manifest, SiteWriter& site,
                const Progress& progress);

}  // namespace farfield::builder
