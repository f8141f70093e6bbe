/* The files of one save, written so that a crash or a power cut leaves each of them whole. */
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <string.h>
#include <sys/stat.h>
#include <tarn/scene.h>
#include <time.h>
#include <unistd.h>

#include "save_state.h"

#define TEMPORARY_FILE "writing.tmp"
enum { LARGEST_FILE = 1 << 30 };

bool fail_with_errno(tarn_problem *problem, const char *action, const char *path) {
  return tarn_fail(problem, "cannot %s %s: %s", action, path, strerror(errno));
}

static void path_of(const save *save, const char *file, char path[SAVE_PATH_SIZE]) {
  snprintf(path, SAVE_PATH_SIZE, "%s/%.*s", save->directory, SAVE_NAME_SIZE, file);
}

/* Keeps the errno of whatever failed first. */
static bool close_after(int descriptor, bool succeeded) {
  int error = errno;
  bool closed = close(descriptor) == 0;
  if (!succeeded) errno = error;
  return succeeded && closed;
}

static bool sync_directory(const char *path) {
  int directory = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  return directory >= 0 && close_after(directory, fsync(directory) == 0);
}

bool make_directory(const char *path) {
  if (access(path, F_OK) == 0) return true;
  if (errno != ENOENT) return false;
  char copy[SAVE_PATH_SIZE];
  snprintf(copy, sizeof copy, "%s", path);
  const char *parent = dirname(copy);
  return strcmp(parent, path) != 0 && make_directory(parent) && (mkdir(path, 0700) == 0 || errno == EEXIST) &&
         sync_directory(parent);
}

const char *save_directory(const save *save) {
  return save->directory;
}

bool save_is_made(const save *save) {
  return save->made;
}

bool save_has(const save *save, const char *file) {
  char path[SAVE_PATH_SIZE];
  path_of(save, file, path);
  /* A file that cannot be looked at may well be there, and must not be written over. */
  return access(path, F_OK) == 0 || errno != ENOENT;
}

bool save_read(const save *save, const char *file, tarn_buffer *contents, tarn_problem *problem) {
  char path[SAVE_PATH_SIZE];
  path_of(save, file, path);
  return tarn_file_read(path, LARGEST_FILE, contents, problem);
}

static bool write_all(int descriptor, tarn_bytes rest) {
  while (rest.size > 0) {
    ssize_t written = write(descriptor, rest.data, rest.size);
    if (written < 0 && errno != EINTR) return false;
    if (written > 0) rest = (tarn_bytes){rest.data + written, rest.size - (size_t)written};
  }
  return true;
}

static bool write_durably(const char *path, tarn_bytes contents) {
  int descriptor = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
  return descriptor >= 0 &&
         close_after(descriptor, write_all(descriptor, contents) && fsync(descriptor) == 0);
}

bool save_write(const save *save, const char *file, tarn_bytes contents, tarn_problem *problem) {
  char temporary[SAVE_PATH_SIZE], path[SAVE_PATH_SIZE];
  path_of(save, TEMPORARY_FILE, temporary);
  path_of(save, file, path);
  if (make_directory(save->directory) && write_durably(temporary, contents) && rename(temporary, path) == 0 &&
      sync_directory(save->directory))
    return true;
  fail_with_errno(problem, "write", path);
  unlink(temporary);
  return false;
}

void save_remove(const save *save, const char *file) {
  char path[SAVE_PATH_SIZE];
  path_of(save, file, path);
  unlink(path);
}

bool save_set_aside(const save *save, const char *file, const char *why, char kept[SAVE_PATH_SIZE],
                    tarn_problem *problem) {
  char path[SAVE_PATH_SIZE], name[SAVE_NAME_SIZE];
  path_of(save, file, path);
  for (time_t second = time(nullptr);; second++) {
    char when[sizeof "20000101T000000Z"];
    struct tm utc;
    strftime(when, sizeof when, "%Y%m%dT%H%M%SZ", gmtime_r(&second, &utc));
    snprintf(name, sizeof name, "%s.%s-%s", file, why, when);
    path_of(save, name, kept);
    if (access(kept, F_OK) != 0) break;
  }
  return (rename(path, kept) == 0 && sync_directory(save->directory)) ||
         fail_with_errno(problem, "set aside", path);
}

void save_erase(const save *save) {
  save_remove(save, MADE_FILE); /* first, so that a crash cannot bring back half a world */
  DIR *directory = opendir(save->directory);
  if (!directory) return;
  for (const struct dirent *entry; (entry = readdir(directory));) save_remove(save, entry->d_name);
  closedir(directory);
  rmdir(save->directory);
  sync_directory(save->store->directory);
}
