#pragma once

#include <gmock/gmock.h>

#include "gpu/native/headless.h"
#include "support/results.h"

namespace farfield::test {

/// Gives a test the program's one device of each kind, and fails it on any WebGPU error.
class GpuTest : public testing::Test {
 protected:
  /// A test that needs exact texels turns it off, until its end.
  static inline gpu::Compression testsCompression = gpu::Compression::Default;

  static gpu::Device& device(gpu::Compression compression = testsCompression);
  void TearDown() override;

  /// Runs shipped WGSL over many inputs. `source` includes what it needs and defines `fn evaluate(x: In) -> Out`;
  /// `inType` and `outType` are the WGSL names of the two.
  template <class Out, class In>
  static std::vector<Out> evaluate(const std::string& source, const std::string& inType, const std::string& outType,
                                   const std::vector<In>& inputs, const gpu::Scope* scope = nullptr) {
    auto outputs = gpu::valuesOf<Out>(evaluateBuffer(source, inType, outType, device().createBuffer("inputs", inputs),
                                                     inputs.size(), sizeof(Out), scope));
    outputs.resize(inputs.size());
    return outputs;
  }

 private:
  static Bytes evaluateBuffer(const std::string& source, const std::string& inType, const std::string& outType,
                              const gpu::Buffer& inputs, size_t count, size_t outputBytes, const gpu::Scope* scope);
};

}  // namespace farfield::test
