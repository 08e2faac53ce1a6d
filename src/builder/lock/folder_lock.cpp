#include "builder/lock/folder_lock.h"

#include <cerrno>

#ifdef _WIN32
#include <windows.h>
#else
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>
#endif

namespace farfield::builder {
namespace {

namespace fs = std::filesystem;

/// False only if another holds it. A file system without locks is no reason to refuse a build.
bool tryLock(const fs::path& folder, bool sole, std::intptr_t& handle) {
#ifdef _WIN32
  handle = std::intptr_t(CreateFileW((folder / ".farfield-lock").c_str(), GENERIC_READ,
                                     sole ? 0 : FILE_SHARE_READ | FILE_SHARE_DELETE, nullptr, OPEN_ALWAYS,
                                     FILE_FLAG_DELETE_ON_CLOSE, nullptr));
  return handle != -1 || GetLastError() != ERROR_SHARING_VIOLATION;
#else
  handle = open(folder.c_str(), O_RDONLY | O_CLOEXEC);
  return flock(int(handle), (sole ? LOCK_EX : LOCK_SH) | LOCK_NB) == 0 || errno != EWOULDBLOCK;
#endif
}

void unlock(std::intptr_t handle) {
#ifdef _WIN32
  CloseHandle(HANDLE(handle));
#else
  close(int(handle));
#endif
}

}  // namespace

Result<std::unique_ptr<FolderLock>> FolderLock::take(const fs::path& folder, Kind kind) {
  std::unique_ptr<FolderLock> lock(new FolderLock);
  std::error_code error;
  for (fs::path part = folder; part.has_relative_path(); part = part.parent_path()) {
    if (fs::symlink_status(part, error).type() == fs::file_type::not_found) lock->created_.push_back(part);
  }
  fs::create_directories(folder, error);
  if (error) return fail("cannot create ", folder.string(), ": ", error.message());
  if (tryLock(folder, kind == Kind::Sole, lock->handle_)) return lock;
  lock->created_.clear();
  return fail("another build is writing to ", folder.string(), ". Wait for it to end, or name another folder.");
}

FolderLock::~FolderLock() {
  if (handle_ != -1) unlock(handle_);
  std::error_code notEmpty;
  for (const fs::path& folder : created_) fs::remove(folder, notEmpty);
}

}  // namespace farfield::builder
