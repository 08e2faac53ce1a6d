// The share of a species that the canopy stands for at a distance. Single trees have the rest.
fn canopyShare(distance: f32, reach: f32) -> f32 {
  return saturate(5.0 * distance / max(reach, 1e-3) - 4.0);
}
