/* running/PORT.json in the user's state directory gives that user's `tarn` the tokens. The file is
 * locked for as long as the server owns the port, so `tarn` never sends them to a stranger there. */
#ifndef TARN_SERVER_RUNNING_H
#define TARN_SERVER_RUNNING_H

#include "access/tokens.h"
#include "net/listener.h"

typedef struct running_file {
  pthread_mutex_t lock;
  int directory, file; /* -1 if there is none */
  char name[16];
  json_t *contents;
} running_file;

/* These do what they can: without the file, `tarn` needs a link or TARN_TOKEN. */
void running_file_open(running_file *running, const char *user_directory, const listener *listening,
                       bool tls);
void running_file_update(running_file *running, token_store *tokens);
/* Call it before the listener is closed. */
void running_file_remove(running_file *running);

#endif
