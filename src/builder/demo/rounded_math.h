#pragma once

#include <cmath>

namespace farfield::builder {

// Libraries differ in the last bit of these functions, which erosion would turn into other valleys. Rounding a double
// to a float hides that bit, so that land is the same natively and in WebAssembly.

inline float roundedPow(double base, double power) { return float(std::pow(base, power)); }
inline float roundedExp(double x) { return float(std::exp(x)); }
inline float roundedSin(double x) { return float(std::sin(x)); }
inline float roundedCos(double x) { return float(std::cos(x)); }
inline float roundedTanh(double x) { return float(std::tanh(x)); }

}  // namespace farfield::builder
