/* The secret that goes with each role. Safe from any thread. */
#ifndef TARN_SERVER_TOKENS_H
#define TARN_SERVER_TOKENS_H

#include <pthread.h>

#include "worlds/room.h"

enum { TOKEN_SIZE = 257, SECRET_LENGTH = 32, ROLE_COUNT = ROLE_ADMIN + 1 };

const char *role_name(role named);
/* ROLE_NONE for any other word. */
role role_from_name(const char *name);

/* What a caller may do, and on whose word: it lapses when the token that gave it is replaced. */
typedef struct grant {
  role role;
  unsigned generation; /* of that token; 0 for a role that is open to all */
} grant;

typedef struct token_store {
  pthread_mutex_t lock;
  const char *directory;
  bool admin_is_given; /* by the environment, and so never stored */
  char tokens[ROLE_COUNT][TOKEN_SIZE];
  atomic_uint generations[ROLE_COUNT];
} token_store;

bool token_is_well_formed(const char *token);
/* Writes 128 random bits in hex. */
void secret_make(char secret[SECRET_LENGTH + 1]);

/* Reads tokens.json in `directory`, and makes what is missing, or with `renew` all of it. */
bool tokens_load(token_store *store, const char *directory, const char *admin_token, bool renew,
                 tarn_problem *problem);
bool tokens_replace(token_store *store, role replaced, tarn_problem *problem);

/* Takes the same time however much of a token is right. The role is ROLE_NONE for a wrong one. */
grant tokens_check(token_store *store, const char *token);
bool grant_is_current(token_store *store, grant given);
/* A new object of the tokens of `highest` and the roles below it, by role. */
json_t *tokens_to_json(token_store *store, role highest);

#endif
