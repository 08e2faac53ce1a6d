#pragma once

#include "builder/recipe.h"
#include "builder/site_writer.h"
#include "editor/list/lines.h"

/// The features that a recipe's maps and vector files stand for. They come before its own edits, which can therefore
/// replace and remove them, and their line in the list is zero.
namespace farfield::builder {

/// Of a world that has its terrain. It adds their credits too.
/// It then blanks the unpublished layers of the whole list.
Status addImported(Recipe& recipe, editor::EditList& list, world::Manifest& manifest, SiteWriter& site,
                   const Progress& progress);

/// Once the world has its members: leaves out those that an editor would refuse, and says so. Gives the others.
std::span<const edits::Edit> keepSoundImports(editor::EditList& list, const world::Manifest& manifest,
                                              const Progress& progress);

/// With no lines of their own.
void putFirst(std::vector<edits::Edit> first, editor::EditList& list);

}  // namespace farfield::builder
