#include "editor/annotation.h"

#include "editor/list/fields.h"

namespace farfield::editor {

world::Annotation annotationOf(uint32_t order, const Edit* feature) {
  constexpr const char* kUsualColor = "#ff4a2e";
  constexpr float kRankOfTracks = 6;
  world::Annotation made{order};
  if (!feature) return made;
  if (const auto* label = std::get_if<edits::Label>(&feature->action)) {
    made = {order, label->kind.empty() ? "place" : label->kind, label->id, label->text, "", float(label->rank)};
    made.addPlace(toGlm(label->at));
  } else if (const auto* track = std::get_if<edits::Track>(&feature->action)) {
    made = {order, "track", track->id, track->text, track->color.empty() ? kUsualColor : track->color, kRankOfTracks};
    for (const dvec2 place : cornersOf(track->path, false)) made.addPlace(place);
  }
  return made;
}

}  // namespace farfield::editor
