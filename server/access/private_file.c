#include "access/private_file.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "saves/save_state.h"

int private_directory_open(const char *path) {
  return make_directory(path) ? open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC) : -1;
}

int private_file_write(int directory, const char *name, const json_t *contents) {
  char draft[NAME_MAX];
  snprintf(draft, sizeof draft, "%s.%d.new", name, (int)getpid());
  unlinkat(directory, draft, 0);
  int file = openat(directory, draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, S_IRUSR | S_IWUSR);
  if (file < 0) return -1;
  if (!flock(file, LOCK_EX) && !json_dumpfd(contents, file, JSON_INDENT(2)) && write(file, "\n", 1) == 1 &&
      !fsync(file) && !renameat(directory, draft, directory, name) && !fsync(directory))
    return file;
  int cause = errno;
  close(file);
  unlinkat(directory, draft, 0);
  errno = cause;
  return -1;
}
