#include "access/tokens.h"

#include <ctype.h>
#include <errno.h>
#include <limits.h>
#include <openssl/crypto.h>
#include <openssl/rand.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <tarn/scene.h>
#include <unistd.h>

#include "access/private_file.h"
#include "options.h"
#include "worlds/log.h"

enum { MOST_FILE_BYTES = 1 << 16 };

static const char FILE_NAME[] = "tokens.json";
static const char EVERY_ROLE[] = "every role";

const char *role_name(role named) {
  static const char *const NAMES[ROLE_COUNT] = {"none", "watch", "play", "admin"};
  return NAMES[named];
}

role role_from_name(const char *name) {
  for (role each = ROLE_WATCH; each <= ROLE_ADMIN; each++)
    if (!strcmp(name, role_name(each))) return each;
  return ROLE_NONE;
}

bool token_is_well_formed(const char *token) {
  size_t length = 0;
  while (isgraph((unsigned char)token[length])) length++;
  return length > 0 && length < TOKEN_SIZE && !token[length];
}

void secret_make(char secret[SECRET_LENGTH + 1]) {
  uint8_t bits[SECRET_LENGTH / 2];
  if (RAND_bytes(bits, sizeof bits) != 1) exit_failure("the system gives no random numbers");
  OPENSSL_buf2hexstr_ex(secret, SECRET_LENGTH + 1, nullptr, bits, sizeof bits, '\0');
}

static const char *token_in(const json_t *tokens, role holder) {
  return json_string_value(json_object_get(tokens, role_name(holder)));
}

static bool check_file(const json_t *tokens, tarn_problem *problem) {
  if (!json_is_object(tokens)) return tarn_fail(problem, "expected an object of tokens by role");
  for (role each = ROLE_WATCH; each <= ROLE_ADMIN; each++) {
    const char *token = token_in(tokens, each);
    if (json_object_get(tokens, role_name(each)) && !(token && token_is_well_formed(token)))
      return tarn_fail(problem, "\"%s\" must be 1 to %d ASCII characters, with no spaces", role_name(each),
                       TOKEN_SIZE - 1);
  }
  return true;
}

/* An empty object if there is no file yet. */
static json_t *read_file(const char *directory, tarn_problem *problem) {
  char path[PATH_MAX];
  snprintf(path, sizeof path, "%s/%s", directory, FILE_NAME);
  struct stat facts;
  if (stat(path, &facts)) return json_object();
  if (facts.st_mode & (S_IRWXG | S_IRWXO) && !chmod(path, S_IRUSR | S_IWUSR))
    log_line("%s was open to other users and is now private; --new-tokens replaces its tokens", path);

  tarn_buffer text = {};
  bool readable = tarn_file_read(path, MOST_FILE_BYTES, &text, problem);
  json_t *tokens = readable ? tarn_json_parse(tarn_buffer_bytes(&text), problem) : nullptr;
  tarn_buffer_free(&text);
  if (tokens && check_file(tokens, problem)) return tokens;
  json_decref(tokens);
  if (readable) tarn_fail_within(problem, "%s (--new-tokens replaces it)", path);
  return nullptr;
}

/* Makes the tokens that are missing, and returns whether there were any. */
static bool fill_in(json_t *tokens) {
  bool changed = false;
  for (role each = ROLE_WATCH; each <= ROLE_ADMIN; each++) {
    if (token_in(tokens, each)) continue;
    char secret[SECRET_LENGTH + 1];
    secret_make(secret);
    json_object_set_new(tokens, role_name(each), json_string(secret));
    changed = true;
  }
  return changed;
}

/* Returns the file's tokens, with new ones for any that are missing and for `renewed`: a role's name, or
 * EVERY_ROLE. If they could not be stored, `stored` is false and `problem` says why. */
static json_t *update_file(const char *path, const char *renewed, bool *stored, tarn_problem *problem) {
  /* Servers that share the directory take turns. */
  int directory = private_directory_open(path), cause = directory < 0 ? errno : 0;
  if (directory >= 0) flock(directory, LOCK_EX);
  json_t *tokens = renewed == EVERY_ROLE ? json_object() : read_file(path, problem);
  if (tokens) json_object_del(tokens, renewed);
  if (tokens && fill_in(tokens) && directory >= 0) {
    int file = private_file_write(directory, FILE_NAME, tokens);
    cause = file < 0 ? errno : 0;
    if (file >= 0) close(file);
  }
  if (directory >= 0) close(directory);
  if (tokens && cause) tarn_fail(problem, "cannot write %s/%s: %s", path, FILE_NAME, strerror(cause));
  *stored = tokens && !cause;
  return tokens;
}

/* Pads with zeros, so that every comparison is of one length. */
static void take_token(token_store *store, role holder, const char *token) {
  pthread_mutex_lock(&store->lock);
  memset(store->tokens[holder], 0, TOKEN_SIZE);
  snprintf(store->tokens[holder], TOKEN_SIZE, "%s", token);
  store->generations[holder]++;
  pthread_mutex_unlock(&store->lock);
}

bool tokens_load(token_store *store, const char *directory, const char *admin_token, bool renew,
                 tarn_problem *problem) {
  *store = (token_store){PTHREAD_MUTEX_INITIALIZER, directory, .admin_is_given = admin_token != nullptr};
  bool stored;
  json_t *tokens = update_file(directory, renew ? EVERY_ROLE : role_name(ROLE_NONE), &stored, problem);
  /* Unless the new tokens are stored, the next start would bring the old ones back. */
  bool loaded = tokens && (stored || !renew);
  if (loaded && !stored) log_line("%s; the links will last only until the server stops", problem->text);
  for (role each = ROLE_WATCH; loaded && each <= ROLE_ADMIN; each++)
    take_token(store, each, each == ROLE_ADMIN && admin_token ? admin_token : token_in(tokens, each));
  json_decref(tokens);
  return loaded;
}

bool tokens_replace(token_store *store, role replaced, tarn_problem *problem) {
  bool stored;
  json_t *tokens = update_file(store->directory, role_name(replaced), &stored, problem);
  if (stored) take_token(store, replaced, token_in(tokens, replaced));
  json_decref(tokens);
  return stored;
}

grant tokens_check(token_store *store, const char *token) {
  grant given = {ROLE_NONE, 0};
  if (!token_is_well_formed(token)) return given;
  char padded[TOKEN_SIZE] = {};
  snprintf(padded, sizeof padded, "%s", token);
  pthread_mutex_lock(&store->lock);
  for (role each = ROLE_WATCH; each <= ROLE_ADMIN; each++)
    if (!CRYPTO_memcmp(padded, store->tokens[each], TOKEN_SIZE))
      given = (grant){each, store->generations[each]};
  pthread_mutex_unlock(&store->lock);
  return given;
}

bool grant_is_current(token_store *store, grant given) {
  return !given.generation || given.generation == store->generations[given.role];
}

json_t *tokens_to_json(token_store *store, role highest) {
  json_t *tokens = json_object();
  pthread_mutex_lock(&store->lock);
  for (role each = ROLE_WATCH; each <= highest; each++)
    json_object_set_new(tokens, role_name(each), json_string(store->tokens[each]));
  pthread_mutex_unlock(&store->lock);
  return tokens;
}
