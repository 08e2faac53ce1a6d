#include <gdal_priv.h>

#include "core/native/file.h"
#include "import/image_file.h"
#include "import/native/gdal.h"

namespace farfield::import {

Result<Bytes> encodePng(const Image& image) {
  startGdal();
  GDALDriverManager& drivers = *GetGDALDriverManager();
  const Dataset pixels(drivers.GetDriverByName("MEM")->Create("", image.size.x, image.size.y, 4, GDT_Byte, nullptr),
                       GDALClose);
  const std::string name = VSIMemGenerateHiddenFilename("image.png");
  const bool encoded =
      pixels &&
      pixels->RasterIO(GF_Write, 0, 0, image.size.x, image.size.y, const_cast<Rgba*>(image.pixels.data()), image.size.x,
                       image.size.y, GDT_Byte, 4, nullptr, 4, GSpacing(4) * image.size.x, 1) == CE_None &&
      Dataset(drivers.GetDriverByName("PNG")->CreateCopy(name.c_str(), pixels.get(), FALSE, nullptr, nullptr, nullptr),
              GDALClose);
  vsi_l_offset length = 0;
  const std::unique_ptr<GByte, VSIFreeReleaser> bytes(VSIGetMemFileBuffer(name.c_str(), &length, TRUE));
  if (!encoded || !bytes) return fail("cannot encode the picture as PNG: ", gdalMessage());
  return Bytes(bytes.get(), bytes.get() + length);
}

Status writePng(const std::filesystem::path& path, const Image& image) {
  FF_TRY(const Bytes bytes, encodePng(image));
  return writeFile(path, bytes);
}

}  // namespace farfield::import
