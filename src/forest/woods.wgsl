// Fills in the woods of one level of the horizon maps: the trees' optical depth towards the sun and towards the sky, and
// times the second, how deep and how tall their crowns are.
#include "forest/canopy.wgsl"
#include "lighting/shadow/survey.wgsl"

@compute @workgroup_size(8, 8)
fn surveyWoods(@builtin(global_invocation_id) id: vec3u) {
  let offset = surveyedOffset(id.xy);
  let ground = groundAt(offset, max(survey.texel, 6.0));
  let woods = coverAt(vec3f(offset.x, 1.0, offset.y), ground, survey.texel).shading;
  let sunPath = min(pathPerHeightOf(canopyTable.toSun, ground), 12.0);
  textureStore(surveyedMaps, id.xy, 2u * survey.level + 1u, vec4f(woods.x * sunPath, woods.yzw));
}
