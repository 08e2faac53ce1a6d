#include "import/native/netcdf/netcdf_file.h"

#include <algorithm>
#include <array>
#include <mutex>
#include <numeric>

#include <cpl_string.h>
#include <cpl_vsi.h>
#include <hdf5.h>
#include <netcdf.h>
#include <netcdf_mem.h>

#include "import/native/gdal.h"
#include "import/packed_files.h"

namespace farfield::import {
namespace {

std::mutex libraryMutex;

Error damagedNetcdf(int status) { return fail("the netCDF file is damaged or cut short (", nc_strerror(status), ")."); }

herr_t stopAtOtherFile(hid_t group, const char* name, const H5L_info2_t* link, void* /*unused*/) {
  if (link->type != H5L_TYPE_HARD) return link->type == H5L_TYPE_SOFT ? 0 : 1;
  const hid_t object = H5Oopen(group, name, H5P_DEFAULT);
  bool outside = false;
  if (H5Iget_type(object) == H5I_DATASET) {
    const hid_t storage = H5Dget_create_plist(object);
    outside = H5Pget_external_count(storage) != 0 || H5Pget_layout(storage) == H5D_VIRTUAL;
    H5Pclose(storage);
  }
  H5Oclose(object);
  return outside ? 1 : 0;
}

/// HDF5 can take a variable's values from any other file, which a download could use to publish that file.
Status checkSelfContained(const std::string& name, void* image, size_t bytes) {
  H5Eset_auto2(H5E_DEFAULT, nullptr, nullptr);
  const hid_t access = H5Pcreate(H5P_FILE_ACCESS);
  if (image) {
    H5Pset_fapl_core(access, 1 << 20, false);
    H5Pset_file_image(access, image, bytes);
  }
  const hid_t file = H5Fopen(name.c_str(), H5F_ACC_RDONLY, access);
  const herr_t found = file < 0 ? -1 : H5Lvisit2(file, H5_INDEX_NAME, H5_ITER_NATIVE, stopAtOtherFile, nullptr);
  H5Fclose(file);
  H5Pclose(access);
  if (found < 0) return damagedNetcdf(NC_EHDFERR);
  if (found > 0) return fail("it keeps data in other files. Convert it to GeoTIFF, as gdal_translate does.");
  return {};
}

std::string attributeText(int file, int variable, const char* name) {
  nc_type type = NC_NAT;
  size_t length = 0;
  nc_inq_att(file, variable, name, &type, &length);
  std::string text;
  if (type == NC_CHAR) {
    text.resize(length);
    nc_get_att_text(file, variable, name, text.data());
    std::erase(text, '\0');
  } else if (type == NC_STRING) {
    std::vector<char*> strings(length);
    if (nc_get_att_string(file, variable, name, strings.data()) != NC_NOERR) return {};
    if (length > 0 && strings[0]) text = strings[0];
    nc_free_string(length, strings.data());
  } else if (std::vector<double> numbers(length); nc_get_att_double(file, variable, name, numbers.data()) == NC_NOERR) {
    for (const double number : numbers) text += concat(text.empty() ? "" : ",", CPLSPrintf("%.17g", number));
  }
  return text;
}

NetcdfVariable describeVariable(int file, int id) {
  NetcdfVariable variable{id};
  std::array<char, NC_MAX_NAME + 1> name{};
  int rank = 0, attributes = 0, storage = NC_CONTIGUOUS;
  nc_inq_var(file, id, name.data(), &variable.type, &rank, nullptr, &attributes);
  variable.name = name.data();
  variable.dimensions.resize(size_t(rank));
  nc_inq_vardimid(file, id, variable.dimensions.data());
  for (const int dimension : variable.dimensions) nc_inq_dimlen(file, dimension, &variable.shape.emplace_back());
  variable.chunk.resize(size_t(rank));
  nc_inq_var_chunking(file, id, &storage, variable.chunk.data());
  if (storage != NC_CHUNKED) variable.chunk.clear();
  for (int i = 0; i < attributes && nc_inq_attname(file, id, i, name.data()) == NC_NOERR; ++i) {
    variable.attributes.emplace_back(name.data(), attributeText(file, id, name.data()));
  }
  return variable;
}

}  // namespace

std::string NetcdfVariable::attribute(std::string_view key) const {
  const auto found = std::ranges::find(attributes, key, &std::pair<std::string, std::string>::first);
  return found == attributes.end() ? "" : found->second;
}

Result<std::shared_ptr<NetcdfFile>> NetcdfFile::open(const std::string& name) {
  const auto file = std::make_shared<NetcdfFile>();
  GByte* image = nullptr;
  vsi_l_offset bytes = 0;
  if (fileBehind(name) != name && !VSIIngestFile(nullptr, name.c_str(), &image, &bytes, GIntBig(2) << 30)) {
    return fail("it cannot be read within its archive. Unpack it, and name the file.");
  }
  file->image_.reset(image, VSIFree);
  const std::scoped_lock lock(libraryMutex);
  if (!startOfFile(name, 3).starts_with("CDF")) FF_CHECK(checkSelfContained(name, image, bytes));
  int id = -1, count = 0;
  const int status =
      image ? nc_open_mem("image", NC_NOWRITE, bytes, image, &id) : nc_open(name.c_str(), NC_NOWRITE, &id);
  if (status != NC_NOERR) return damagedNetcdf(status);
  file->id_ = id;
  nc_inq_nvars(id, &count);
  double stored = 0;
  for (int variable = 0; variable < count; ++variable) {
    const NetcdfVariable& described = file->variables_.emplace_back(describeVariable(id, variable));
    size_t each = 0;
    nc_inq_type(id, described.type, nullptr, &each);
    stored += std::accumulate(described.shape.begin(), described.shape.end(), double(each), std::multiplies());
  }
  // The library reads zeros past the end of a classic file, which is never compressed.
  VSIStatBufL stat{};
  if (startOfFile(name, 3) == "CDF" && VSIStatL(name.c_str(), &stat) == 0 && double(stat.st_size) < stored)
    return damagedNetcdf(NC_ETRUNC);
  return file;
}

NetcdfFile::~NetcdfFile() {
  const std::scoped_lock lock(libraryMutex);
  if (id_ >= 0) nc_close(id_);
}

Result<std::vector<double>> NetcdfFile::read(const NetcdfVariable& variable, std::span<const size_t> first,
                                             std::span<const size_t> count) const {
  std::vector<double> values(std::accumulate(count.begin(), count.end(), size_t(1), std::multiplies()));
  const std::scoped_lock lock(libraryMutex);
  const int status = nc_get_vara_double(id_, variable.id, first.data(), count.data(), values.data());
  if (status != NC_NOERR) return damagedNetcdf(status);
  return values;
}

}  // namespace farfield::import
