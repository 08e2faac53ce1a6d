#pragma once

#include "builder/site_writer.h"
#include "editor/list/lines.h"
#include "world/surface.h"

namespace farfield::builder {

/// The list in a file, whose stamps name pictures relative to it. No file gives an empty list.
Result<editor::EditList> readEditsFile(const std::filesystem::path& file, const world::Terrain& terrain,
                                       const Progress& progress);

/// Whether the next build may go on from this one.
enum class Checkpointing { On, Off };

/// Makes the edits in a world that is otherwise whole, on top of any that it has. It goes on from the last
/// build's where those are their start.
Result<world::StoredEdits> buildEdits(const editor::EditList& list, const world::Manifest& manifest, SiteWriter& site,
                                      const Progress& progress, Checkpointing checkpointing = Checkpointing::On);

/// Leaves out the strokes that cannot show in the still picture of the start view, so that those need no new one.
uint64_t hashOfEditsInSight(std::span<const edits::Edit> edits, const world::Manifest& manifest);

/// Moves a view up or down as far as edits have moved the ground under it.
world::Viewpoint followingEdits(world::Viewpoint view, world::Surface surface);

}  // namespace farfield::builder
