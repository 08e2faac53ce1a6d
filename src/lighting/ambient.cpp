#include "lighting/ambient.h"

namespace farfield::lighting {
namespace {

std::array<float, 9> harmonics(vec3 d) {
  const vec3 square = d * d;
  return {1, d.x, d.y, d.z, d.x * d.y, d.y * d.z, d.z * d.x, square.x - square.z, 2 * square.y - square.x - square.z};
}

// Each term's response to a clamped cosine, over the mean of its square on the sphere.
constexpr std::array<float, 9> kTermWeights{kPi,          2 * kPi,      2 * kPi,       2 * kPi,     15 * kPi / 4,
                                            15 * kPi / 4, 15 * kPi / 4, 15 * kPi / 16, 5 * kPi / 16};

}  // namespace

AmbientPolynomial ambientPolynomial(const Light& light) {
  // Cells of equal area.
  constexpr int kRows = 24, kColumns = 32;
  AmbientPolynomial polynomial{};
  for (int row = 0; row < kRows; ++row) {
    const float sine = (2 * float(row) + 1) / kRows - 1, cosine = std::sqrt(1 - sine * sine);
    for (int column = 0; column < kColumns; ++column) {
      // Turning with the sun, the samples give the same sum whatever its bearing.
      const float azimuth = 2 * kPi * (float(column) + 0.5f) / kColumns;
      const vec2 bearing = light.skyBearing;
      const vec2 level = cosine * (std::cos(azimuth) * bearing + std::sin(azimuth) * vec2(-bearing.y, bearing.x));
      const vec3 direction(level.x, sine, level.y);
      const vec4 share(ambientRadiance(light, direction) / float(kRows * kColumns), 0);
      const auto terms = harmonics(direction);
      for (size_t i = 0; i < terms.size(); ++i) polynomial[i] += share * terms[i] * kTermWeights[i];
    }
  }
  return polynomial;
}

vec3 irradianceOn(const AmbientPolynomial& polynomial, vec3 normal) {
  const auto terms = harmonics(normal);
  vec4 sum(0);
  for (size_t i = 0; i < terms.size(); ++i) sum += polynomial[i] * terms[i];
  return glm::max(vec3(sum), 0.0f);
}

}  // namespace farfield::lighting
