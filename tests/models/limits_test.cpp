#include <gmock/gmock.h>

#include "import/native/assimp/fbx_size.h"
#include "import/native/assimp/obj_size.h"
#include "support/results.h"

namespace farfield::test {
namespace {

using testing::HasSubstr;

std::string repeated(std::string_view text, size_t times) {
  std::string all;
  for (size_t i = 0; i < times; ++i) all += text;
  return all;
}

std::string words(std::initializer_list<uint32_t> values) {
  return {reinterpret_cast<const char*>(values.begin()), 4 * values.size()};
}

/// A binary file of version 7.4, whose records all reach to its end.
std::string binaryFbx(const std::string& name, const std::string& property, size_t records = 1) {
  const std::string record = words({~0U, 1, uint32_t(property.size())}) + char(name.size()) + name + property;
  return std::string("Kaydara FBX Binary  \0\x1a\0", 23) + words({7400}) + repeated(record, records);
}

TEST(ModelLimits, AnObjFileIsCountedUpToTheLastTriangleAllowed) {
  const std::string tenMillion = repeated("f" + repeated(" 1", 10'002) + "\r\n", 1000);
  EXPECT_TRUE(import::checkObjSize(tenMillion));
  EXPECT_THAT(errorOf(import::checkObjSize(tenMillion + "\tf 1/1 2/2  3/3")), HasSubstr("10000000 triangles"));
}

TEST(ModelLimits, AnObjFileMayUseAMaterialOftenButNotTooMany) {
  std::string many;
  for (int i = 0; i < 256; ++i) many += concat("usemtl leaf", i, "\n");
  EXPECT_TRUE(import::checkObjSize(many + many));
  EXPECT_THAT(errorOf(import::checkObjSize(many + "usemtl bark")), HasSubstr("256 materials"));
}

TEST(ModelLimits, FbxArraysAreRefusedByTheirStatedLength) {
  const auto refusal = [](const std::string& name, const char* type, uint32_t length) {
    return errorOf(import::checkFbxSize(binaryFbx(name, type + words({length, 1, 0}))));
  };
  EXPECT_THAT(refusal("PolygonVertexIndex", "i", 30'000'003), HasSubstr("10000000 triangles"));
  EXPECT_THAT(refusal("Vertices", "d", 90'000'003), HasSubstr("30000000 vertices"));
  EXPECT_THAT(refusal("Normals", "d", 600'000'000), HasSubstr("unpacks to more"));
  EXPECT_EQ(refusal("Normals", "d", 90'000'000), "no error");
}

TEST(ModelLimits, EndlessNestingInFbxIsRefused) {
  const std::string models = "Model: 1, \"a{\", \"Mesh\" {\n}\nModel: 2, \"b\", \"Mesh\" {\n}\n";
  const std::string chain = models + "C: \"OO\",1,0\nC: \"OO\",2,1\n";
  EXPECT_TRUE(import::checkFbxSize(chain + repeated("; {\n", 1000)));
  for (const std::string& file :
       {chain + "C: \"OO\",1,2\n", repeated("A: {\n", 1000), binaryFbx("A", "I" + words({0}), 1000)}) {
    EXPECT_THAT(errorOf(import::checkFbxSize(file)), HasSubstr("nested"));
  }
}

}  // namespace
}  // namespace farfield::test
