// A tree's impostor in the world.
#include "forest/card_record.wgsl"
#include "impostor/card.wgsl"

// One corner of its blended card, at its drawn position.
fn treeCardCorner(tree: Tree, turn: vec2f, index: u32) -> CardCorner {
  // In the tree's own upright.
  let origin = leaned(tree.origin, -tree.lean);
  let centre = origin + vec3f(0.0, forest.species[tree.species].centreHeight * tree.scale, 0.0);
  let distance = length(centre);
  // Seen from below, a card that leant towards the eye would lift the trunk off the ground. So it is stood upright,
  // and shows the view that fits its foot.
  let level = unturned(normalize(-vec3f(centre.x + 1e-4, 0.0, centre.z)), turn);
  let fromBelow = centre.y > 0.0 && origin.y < 0.8 * length(centre.xz);
  let rise = -select(centre.y, max(origin.y, 0.0), fromBelow) / (length(centre.xz) + 1e-4);
  let toEye = normalize(level + vec3f(0.0, rise, 0.0));
  var corner = impostorCardCorner(tree.species, index, toEye, distance / tree.scale, metresPerPixelOf(tree));
  if fromBelow { corner.position -= toEye * (dot(corner.position, level) / dot(toEye, level)); }
  corner.position = onCard(tree, turn, corner.position);
  return corner;
}
