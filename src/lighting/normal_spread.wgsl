// The mean of |n . l| over the unit normals n within a pixel, of which only the mean is known. With it, the mean of
// max(n . l, 0) is (this + mean . l) / 2, and that of max(-n . l, 0) is (this - mean . l) / 2.
fn meanAbsoluteCosine(mean: vec3f, toLight: vec3f, toEye: vec3f) -> f32 {
  let cosine = dot(mean, toLight);
  return sqrt(cosine * cosine + max(1.0 - dot(mean, mean), 0.0) * 0.28);
}
