#pragma once

#include "editor/volumes/tunnel.h"

namespace farfield::editor {

struct TunnelInTile {
  const Tunnel* tunnel;
  /// It is in the marched volumes, and needs only its lamps.
  bool marched;
};

/// What tunnels have in a tile of EditGrid::featureLevel: their profiles, swept along them and cut where they meet; a
/// portal at each mouth; their lamps; and the cells that the height field loses to them.
world::VolumeParts sweptTunnels(const world::EditGrid& grid, TileKey key, std::span<const TunnelInTile> tunnels,
                                Land& land);

}  // namespace farfield::editor
