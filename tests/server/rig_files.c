#include <dirent.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <tarn/scene.h>

#include "rig.h"

static char root[PATH_SIZE];

static int remove_entry(const char *path, [[maybe_unused]] const struct stat *status,
                        [[maybe_unused]] int type, [[maybe_unused]] struct FTW *place) {
  return remove(path);
}

static void remove_root(void) {
  nftw(root, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

void make_scratch(char path[PATH_SIZE]) {
  if (!root[0]) {
    const char *temporary = getenv("TMPDIR");
    join_path(root, temporary ? temporary : "/tmp", "tarn-test-XXXXXX");
    CHECK(mkdtemp(root));
    atexit(remove_root);
  }
  join_path(path, root, "XXXXXX");
  CHECK(mkdtemp(path));
}

const char *join_path(char path[PATH_SIZE], const char *directory, const char *name) {
  CHECK(snprintf(path, PATH_SIZE, "%s/%s", directory, name) < PATH_SIZE);
  return path;
}

void write_file(const char *path, tarn_bytes contents) {
  FILE *file = fopen(path, "wb");
  CHECK_THAT(file, "cannot write %s", path);
  CHECK(!contents.size || fwrite(contents.data, contents.size, 1, file) == 1);
  CHECK_EQUAL(fclose(file), 0);
}

static void copy_file(const char *from, const char *to) {
  tarn_buffer contents = {};
  tarn_problem problem;
  CHECK_THAT(tarn_file_read(from, 1 << 24, &contents, &problem), "%s", problem.text);
  write_file(to, tarn_buffer_bytes(&contents));
  tarn_buffer_free(&contents);
}

void copy_directory(const char *from, const char *to) {
  DIR *directory = opendir(from);
  CHECK_THAT(directory, "cannot list %s", from);
  mkdir(to, 0700);
  for (const struct dirent *entry; (entry = readdir(directory));) {
    char source[PATH_SIZE], target[PATH_SIZE];
    struct stat status;
    if (entry->d_name[0] == '.') continue;
    CHECK_EQUAL(stat(join_path(source, from, entry->d_name), &status), 0);
    (S_ISDIR(status.st_mode) ? copy_directory : copy_file)(source, join_path(target, to, entry->d_name));
  }
  closedir(directory);
}
