#pragma once

#include "editor/editor.h"

namespace farfield::editor {

/// All that is left of a list once its layers, replacements and removals have had their effect: the strokes that show,
/// and then the features. They name no layer.
std::vector<Edit> outcomeOf(std::span<const Edit> edits);

struct SiteFiles {
  std::function<Result<Bytes>(const world::FileRef&)> read;
  std::function<Result<world::FileRef>(std::span<const uint8_t>)> add;
};

/// Stores an editor's tiles over those of its manifest. It must have been given outcomes alone, so that the orders of
/// its features have no gaps. Past `mostFiles` packs, they grow larger.
Result<world::StoredEdits> publish(const Editor& editor, const world::Manifest& manifest, const SiteFiles& files,
                                   size_t mostFiles);

}  // namespace farfield::editor
