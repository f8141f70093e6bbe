#include "access/running.h"

#include <limits.h>
#include <stdio.h>
#include <unistd.h>

#include "access/private_file.h"

void running_file_open(running_file *running, const char *user_directory, const listener *listening,
                       bool tls) {
  *running = (running_file){PTHREAD_MUTEX_INITIALIZER, .directory = -1, .file = -1};
  char path[PATH_MAX];
  snprintf(path, sizeof path, "%s/running", user_directory);
  if (user_directory[0]) running->directory = private_directory_open(path);
  snprintf(running->name, sizeof running->name, "%d.json", listening->port);
  running->contents =
      json_pack("{sssisb}", "address", listening->address, "port", listening->port, "tls", tls);
}

void running_file_update(running_file *running, token_store *tokens) {
  pthread_mutex_lock(&running->lock);
  if (running->directory >= 0) {
    role highest_stored = tokens->admin_is_given ? ROLE_PLAY : ROLE_ADMIN;
    json_object_set_new(running->contents, "tokens", tokens_to_json(tokens, highest_stored));
    int file = private_file_write(running->directory, running->name, running->contents);
    if (running->file >= 0) close(running->file);
    running->file = file;
  }
  pthread_mutex_unlock(&running->lock);
}

void running_file_remove(running_file *running) {
  pthread_mutex_lock(&running->lock);
  if (running->file >= 0) {
    unlinkat(running->directory, running->name, 0);
    close(running->file);
  }
  if (running->directory >= 0) close(running->directory);
  running->directory = running->file = -1;
  json_decref(running->contents);
  pthread_mutex_unlock(&running->lock);
}
