/* Which directory a world is saved in, and who has it. A claim is a lock on one byte of one file, so
 * it needs no descriptor of its own, and ends with the process however that ends. */
#include <ctype.h>
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "save_state.h"
#include "worlds/json_text.h"
#include "worlds/log.h"

#define MADE_PREFIX "made."
enum { MADE_VERSION = 1, MOST_COPIES = 1000, LABEL_LENGTH = 40 };

save_store *save_store_open(const char *state_directory, tarn_problem *problem) {
  save_store *store = calloc(1, sizeof *store);
  char claims[SAVE_PATH_SIZE];
  if (store && snprintf(store->directory, STORE_PATH_SIZE, "%s/worlds", state_directory) >= STORE_PATH_SIZE) {
    errno = ENAMETOOLONG;
  } else if (store && make_directory(store->directory)) {
    snprintf(claims, sizeof claims, "%s/claims.lock", store->directory);
    store->claims_file = open(claims, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    if (store->claims_file >= 0) {
      pthread_mutex_init(&store->lock, nullptr);
      return store;
    }
  }
  fail_with_errno(problem, "keep saves in", state_directory);
  free(store);
  return nullptr;
}

void save_store_close(save_store *store) {
  if (!store) return;
  close(store->claims_file);
  pthread_mutex_destroy(&store->lock);
  free(store);
}

static bool set_claim(const save *save, short type) {
  struct flock byte = {.l_type = type, .l_whence = SEEK_SET, .l_start = save->claim, .l_len = 1};
  return fcntl(save->store->claims_file, F_OFD_SETLK, &byte) == 0;
}

/* nullptr with errno EAGAIN if it is taken, by this server or by another. */
static save *claim_directory(save_store *store, const char *name) {
  save *save = calloc(1, sizeof *save);
  if (!save) return nullptr;
  save->store = store;
  save->made = strncmp(name, MADE_PREFIX, strlen(MADE_PREFIX)) == 0;
  save->claim = (off_t)(XXH3_64bits(name, strlen(name)) >> (66 - 8 * sizeof(off_t)));
  snprintf(save->directory, sizeof save->directory, "%s/%s", store->directory, name);

  pthread_mutex_lock(&store->lock);
  struct save *ours = LIST_FIRST(&store->claimed);
  while (ours && ours->claim != save->claim) ours = LIST_NEXT(ours, link);
  bool claimed = !ours && set_claim(save, F_WRLCK);
  int error = ours ? EAGAIN : errno;
  if (claimed) LIST_INSERT_HEAD(&store->claimed, save, link);
  pthread_mutex_unlock(&store->lock);
  if (claimed) return save;
  free(save);
  errno = error;
  return nullptr;
}

void save_close(save *save) {
  if (!save) return;
  pthread_mutex_lock(&save->store->lock);
  set_claim(save, F_UNLCK);
  LIST_REMOVE(save, link);
  pthread_mutex_unlock(&save->store->lock);
  free(save);
}

/* The label is for people to find a save by. The hash is what keeps saves apart. */
static void name_directory(const char *prefix, const char *owner, int copy, char name[SAVE_NAME_SIZE]) {
  const char *slash = strrchr(owner, '/');
  char label[LABEL_LENGTH + 1];
  snprintf(label, sizeof label, "%s", slash ? slash + 1 : owner);
  for (char *letter = label; *letter; letter++)
    if (!isascii(*letter) || !isalnum(*letter)) *letter = '-';
  int length = snprintf(name, SAVE_NAME_SIZE, "%s%s.%016llx", prefix, label,
                        (unsigned long long)XXH3_64bits(owner, strlen(owner)));
  if (copy > 1) snprintf(name + length, SAVE_NAME_SIZE - length, ".%d", copy);
}

static save *claim_free_copy(save_store *store, const char *prefix, const char *owner, int *copy,
                             tarn_problem *problem) {
  for (*copy = 1; *copy <= MOST_COPIES; ++*copy) {
    char name[SAVE_NAME_SIZE];
    name_directory(prefix, owner, *copy, name);
    save *save = claim_directory(store, name);
    if (!save && errno != EAGAIN) break;
    /* A new world must not inherit from an old one that is kept but not served. */
    if (save && !(save->made && access(save->directory, F_OK) == 0)) return save;
    save_close(save);
  }
  fail_with_errno(problem, "claim a save in", store->directory);
  return nullptr;
}

save *save_claim(save_store *store, const char *owner, tarn_problem *problem) {
  int copy;
  save *save = claim_free_copy(store, "scene.", owner, &copy, problem);
  if (save && copy > 1)
    log_line("the save of %s is in use by another server, so this one has its own: %s", owner,
             save->directory);
  return save;
}

save *save_make(save_store *store, const char *name, json_t *scene, tarn_problem *problem) {
  int copy;
  save *save = claim_free_copy(store, MADE_PREFIX, name, &copy, problem);
  if (!save) return nullptr;
  json_t *made = json_pack("{si ss sO}", "version", MADE_VERSION, "name", name, "scene", scene);
  tarn_buffer text = {};
  json_append(made, JSON_COMPACT, &text);
  json_decref(made);
  bool written = text.failed ? tarn_fail(problem, "%s", tarn_status_message(TARN_ERROR_MEMORY))
                             : save_write(save, MADE_FILE, tarn_buffer_bytes(&text), problem);
  tarn_buffer_free(&text);
  if (written) return save;
  log_line("%s: %s", name, problem->text);
  tarn_fail(problem, "the world was not made, because the server cannot save it");
  save_erase(save);
  save_close(save);
  return nullptr;
}

static int is_made(const struct dirent *entry) {
  return strncmp(entry->d_name, MADE_PREFIX, strlen(MADE_PREFIX)) == 0;
}

void save_claim_each_made(save_store *store, void (*take)(void *context, save *save), void *context) {
  struct dirent **entries = nullptr;
  int count = scandir(store->directory, &entries, is_made, alphasort);
  if (count < 0) log_line("cannot list the saves in %s: %s", store->directory, strerror(errno));
  for (int i = 0; i < count; i++) {
    save *save = claim_directory(store, entries[i]->d_name);
    /* With no scene it was being made or deleted when the server stopped, and nobody was told. */
    if (save && save_has(save, MADE_FILE))
      take(context, save);
    else
      save_close(save);
    free(entries[i]);
  }
  free((void *)entries);
}

json_t *save_read_scene(save *save, char name[ROOM_NAME_SIZE], tarn_problem *problem) {
  tarn_buffer text = {};
  if (!save_read(save, MADE_FILE, &text, problem)) {
    tarn_buffer_free(&text);
    return nullptr;
  }
  json_t *made = json_loadb((const char *)text.data, text.size, 0, nullptr), *scene = nullptr;
  tarn_buffer_free(&text);
  const char *made_name = nullptr;
  if (json_integer_value(json_object_get(made, "version")) > MADE_VERSION)
    tarn_fail(problem, MADE_FILE ": %s", tarn_status_message(TARN_ERROR_VERSION));
  else if (json_unpack(made, "{ss sO}", "name", &made_name, "scene", &scene) != 0)
    tarn_fail(problem, MADE_FILE ": %s", tarn_status_message(TARN_ERROR_DAMAGED));
  else
    snprintf(name, ROOM_NAME_SIZE, "%s", made_name);
  json_decref(made);
  return scene;
}
