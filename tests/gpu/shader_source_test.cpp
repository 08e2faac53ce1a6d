#include "gpu/shader_source.h"

#include <gmock/gmock.h>

#include "support/results.h"

namespace farfield::test {
namespace {

using testing::HasSubstr, testing::Not;

Result<gpu::ShaderSource> assemble(const gpu::ShaderFiles& files) {
  const std::array<std::string_view, 1> entry{"main"};
  return gpu::assembleShader("a", entry, [](std::string_view flag) { return flag == "ON"; }, files);
}

TEST(ShaderSource, KeepsAndNumbersOnlyWhatTheEntryPointReaches) {
  const auto source =
      must(assemble({{"a", "#include \"b\"\n#include \"b\"\nfn main() { read(); }"},
                     {"b", "var unused: sampler;\nvar<storage, read_write> used: u32;\nfn read() { _ = used; }"}}));
  ASSERT_EQ(source.bindings.size(), 1);
  EXPECT_EQ(source.bindings[0].name, "used");
  EXPECT_EQ(source.bindings[0].addressSpace, "storage,read_write");
  EXPECT_THAT(source.code, Not(HasSubstr("unused")));
}

TEST(ShaderSource, TakesOneBranchOfNestedConditions) {
  const auto source = must(assemble(
      {{"a", "fn main() {\n#if OFF\n#if ON\none\n#else\ntwo\n#endif\n#elif !OFF\nthree\n#else\nfour\n#endif\n}"}}));
  EXPECT_EQ(source.code, "fn main() {\nthree\n}");
}

TEST(ShaderSource, NamesWhatIsMissing) {
  EXPECT_THAT(errorOf(assemble({{"a", "#include \"b\""}})), HasSubstr("no shader b"));
  EXPECT_THAT(errorOf(assemble({{"a", "#if ON\nfn main() {}"}})), HasSubstr("unmatched"));
}

}  // namespace
}  // namespace farfield::test
