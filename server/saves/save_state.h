/* What store.c and files.c share. */
#ifndef TARN_SAVES_SAVE_STATE_H
#define TARN_SAVES_SAVE_STATE_H

#include <pthread.h>
#include <sys/queue.h>
#include <sys/types.h>

#include "save.h"

#define MADE_FILE "made.json"

/* What is left of a path once the state directory is in it. */
enum { SAVE_NAME_SIZE = 256, STORE_PATH_SIZE = SAVE_PATH_SIZE - 4 * SAVE_NAME_SIZE };

struct save_store {
  char directory[STORE_PATH_SIZE];
  int claims_file;
  pthread_mutex_t lock; /* guards the list */
  LIST_HEAD(, save) claimed;
};

struct save {
  save_store *store;
  char directory[STORE_PATH_SIZE + SAVE_NAME_SIZE];
  bool made;
  off_t claim; /* the byte of the claims file that it has locked */
  LIST_ENTRY(save) link;
};

/* Makes a private directory and those above it, durably. Sets errno on failure. */
bool make_directory(const char *path);
bool fail_with_errno(tarn_problem *problem, const char *action, const char *path);

#endif
