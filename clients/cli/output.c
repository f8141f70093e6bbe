#include "output.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <libgen.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "options.h"

static char draft[PATH_MAX]; /* the unfinished file, if there is one */
static bool stdout_holds_file;

[[noreturn]] static void fail_to_write(const char *path) {
  if (errno == EPIPE) exit(EXIT_FAILURE); /* the reader has had enough, as `head` does */
  exit_failure("cannot write %s: %s", strcmp(path, "-") ? path : "to standard output", strerror(errno));
}

void print_json(json_t *json) {
  if (!json) exit_failure("out of memory");
  FILE *stream = stdout_holds_file ? stderr : stdout;
  json_dumpf(json, stream, JSON_REAL_PRECISION(9));
  json_decref(json);
  fputc('\n', stream);
  flush_results();
}

json_t *checksum_to_json(uint64_t checksum) {
  return json_sprintf("%016" PRIx64, checksum);
}

void flush_results(void) {
  if (fflush(stdout) || ferror(stdout)) fail_to_write("-");
}

[[gnu::destructor]] static void discard_draft(void) {
  if (draft[0]) unlink(draft);
  draft[0] = '\0';
}

static bool is_stdout(const char *path) {
  struct stat named, standard;
  if (strcmp(path, "-") == 0) return true;
  if (strcmp(path, "/dev/null") == 0) return false;
  return stat(path, &named) == 0 && fstat(STDOUT_FILENO, &standard) == 0 && named.st_dev == standard.st_dev &&
         named.st_ino == standard.st_ino;
}

/* A pipe or a device is written in place. */
static bool is_special(const char *path) {
  struct stat status;
  return stat(path, &status) == 0 && !S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode);
}

/* The permissions for the new file: those of the one that it replaces, which must be writable. */
static mode_t permissions_for(const char *path) {
  struct stat status;
  if (stat(path, &status) == 0) {
    errno = EISDIR;
    if (S_ISDIR(status.st_mode) || access(path, W_OK)) fail_to_write(path);
    return status.st_mode & ACCESSPERMS;
  }
  if (errno != ENOENT || !path[0] || path[strlen(path) - 1] == '/') fail_to_write(path);
  mode_t mask = umask(0);
  umask(mask);
  return DEFFILEMODE & ~mask;
}

static output open_draft(const char *path) {
  mode_t permissions = permissions_for(path);
  output out = {.path = path, .destination = realpath(path, nullptr)}; /* a symbolic link stays one */
  if (!out.destination) out.destination = strdup(path);
  if (!out.destination) fail_to_write(path);

  char name[PATH_MAX];
  snprintf(name, sizeof name, "%s/.tarn-XXXXXX", dirname(strdupa(out.destination)));
  int descriptor = mkostemp(name, O_CLOEXEC);
  if (descriptor < 0) fail_to_write(path);
  memcpy(draft, name, sizeof draft);
  fchmod(descriptor, permissions); /* some file systems have none to set */
  out.file = fdopen(descriptor, "wb");
  if (!out.file) fail_to_write(path);
  return out;
}

void output_check(const char *path) {
  if (!path) return;
  if (is_stdout(path)) {
    if (isatty(STDOUT_FILENO))
      exit_wrong_call("binary output would go to the terminal; name a file, or use a pipe");
    if (stdout_holds_file) exit_wrong_call("only one file can go to standard output");
    stdout_holds_file = true;
    return;
  }
  if (is_special(path)) {
    if (access(path, W_OK)) fail_to_write(path);
    return;
  }
  output trial = open_draft(path);
  fclose(trial.file);
  free(trial.destination);
  discard_draft();
}

output output_open(const char *path) {
  if (is_stdout(path)) return (output){.path = path, .file = stdout};
  if (!is_special(path)) return open_draft(path);
  output out = {.path = path, .file = fopen(path, "wbe")};
  if (!out.file) fail_to_write(path);
  return out;
}

void output_write(output *out, const void *data, size_t size) {
  if (fwrite(data, 1, size, out->file) != size) fail_to_write(out->path);
}

void output_flush(output *out) {
  if (fflush(out->file)) fail_to_write(out->path);
}

void output_publish(output *out) {
  output_flush(out);
  if (!out->destination) return;
  if (rename(draft, out->destination)) fail_to_write(out->path);
  draft[0] = '\0';
  free(out->destination);
  out->destination = nullptr;
}

void output_close(output *out) {
  output_publish(out);
  if (out->file != stdout && fclose(out->file)) fail_to_write(out->path);
}

void output_save(const char *path, tarn_bytes contents) {
  output out = output_open(path);
  output_write(&out, contents.data, contents.size);
  output_close(&out);
}
