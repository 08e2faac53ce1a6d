#include "editor/session.h"
#include "editor/volumes/work.h"
#include "fuzz/plot.h"
#include "fuzz/require.h"
#include "world/edits/edit_codec.h"

// Whatever is accepted must give tiles that a world accepts, and must undo to nothing.
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace farfield;
  using editor::Session;
  static test::Plot plot;
  const auto list = editor::readEdits({reinterpret_cast<const char*>(data), size}, plot.manifest.terrain);
  if (!list || list->edits.size() > 4) return 0;
  // Under the sanitizers, meshing all that the limits allow would take minutes.
  for (const edits::Edit& edit : list->edits) {
    const auto* road = std::get_if<edits::Road>(&edit.action);
    if (editor::isOfVolumes(edit) && editor::checkEdit(plot.manifest, edit, list->places) &&
        (road ? road->width > 10 : editor::areaOfWork(edit) > 1500))
      return 0;
  }
  world::EditKinds kinds = 0;
  Session session(plot.manifest, plot, [&](const world::Revision& revision) {
    test::require(bool(world::decodeRevision(plot.manifest, world::encodeRevision(revision))));
    if (!revision.tiles.empty() && revision.tiles.front().first == 0)
      kinds = revision.tiles.front().second->summary.kinds;
  });
  for (const auto kind : {Session::Request::Kind::EditTogether, Session::Request::Kind::Undo}) {
    session.add({kind, kind == Session::Request::Kind::Undo ? editor::EditList() : *list,
                 [](const Result<size_t>& /*count*/) {}});
    test::require(session.advance(9) == Session::State::Idle);
  }
  test::require(kinds == 0);
  return 0;
}
