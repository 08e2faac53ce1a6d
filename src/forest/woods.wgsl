// Fills in the woods of one level of the horizon maps.
#include "forest/canopy.wgsl"
#include "lighting/shadow/survey.wgsl"

@compute @workgroup_size(8, 8)
fn surveyWoods(@builtin(global_invocation_id) id: vec3u) {
  let offset = surveyedOffset(id.xy);
  let ground = groundAt(offset, max(survey.texel, 6.0));
  let cover = coverAt(vec3f(offset.x, 1.0, offset.y), ground, survey.texel);
  textureStore(surveyedMaps, id.xy, 2u * survey.level + 1u, woodsOf(cover, ground));
}
