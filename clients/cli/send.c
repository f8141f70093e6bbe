/* One thread reads commands and queues them, and the main thread prints the replies. So a slow
 * source never holds a reply back, and a fast one keeps many commands in flight. */
#include <errno.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include <tarn/scene.h>

#include "common.h"
#include "output.h"
#include "remote.h"
#include "subcommands.h"

enum { MOST_UNANSWERED = 256, LINE_MAX_BYTES = 16 << 20 };

typedef struct sender {
  tarn_client *client;
  const char *argument; /* the command, or "-" */
  double rate;          /* 0 for no limit */
  double next_due;
  pthread_mutex_t lock; /* guards the rest */
  pthread_cond_t answered;
  int unanswered;
  bool all_queued, any_refused;
} sender;

/* Waits until at most `most` commands are unanswered, and counts one more. */
static void reserve_place(sender *self, int most) {
  pthread_mutex_lock(&self->lock);
  while (self->unanswered > most) pthread_cond_wait(&self->answered, &self->lock);
  self->unanswered++;
  pthread_mutex_unlock(&self->lock);
}

static void release_place(sender *self, bool refused) {
  pthread_mutex_lock(&self->lock);
  self->unanswered--;
  self->any_refused |= refused;
  pthread_cond_signal(&self->answered);
  pthread_mutex_unlock(&self->lock);
}

/* Answers in the server's stead, after the replies that are owed. */
static void refuse(sender *self, const tarn_problem *problem) {
  reserve_place(self, 0);
  print_json(json_pack("{snsbss}", "id", "ok", false, "error", problem->text));
  release_place(self, true);
}

static void keep_to_rate(sender *self) {
  if (self->rate == 0) return;
  double now = monotonic_seconds();
  if (self->next_due < now - 1 / self->rate) self->next_due = now;
  sleep_until(self->next_due);
  self->next_due += 1 / self->rate;
}

static void send_command(sender *self, const char *text, size_t size) {
  tarn_problem problem;
  keep_to_rate(self);
  reserve_place(self, MOST_UNANSWERED - 1);
  if (tarn_client_send(self->client, text, size, &problem)) return;
  release_place(self, true);
  refuse(self, &problem);
}

static void send_array(sender *self, const char *text, size_t size) {
  tarn_problem problem;
  json_t *commands = tarn_json_parse((tarn_bytes){(const uint8_t *)text, size}, &problem);
  if (!commands) refuse(self, &problem);
  for (size_t i = 0; i < json_array_size(commands); i++) {
    char *command = require_memory(json_dumps(json_array_get(commands, i), JSON_COMPACT | JSON_ENCODE_ANY));
    send_command(self, command, strlen(command));
    free(command);
  }
  json_decref(commands);
}

/* `text` has a zero after its end. Returns false if it is blank. */
static bool send_text(sender *self, const char *text, size_t size) {
  static const char byte_order_mark[] = "\xef\xbb\xbf";
  const char *end = text + size;
  if (strncmp(text, byte_order_mark, strlen(byte_order_mark)) == 0) text += strlen(byte_order_mark);
  text += strspn(text, " \t\r\n");
  if (text == end) return false;
  (*text == '[' ? send_array : send_command)(self, text, end - text);
  return true;
}

/* Unlike getline(), this holds only so much of a line that never ends. */
static bool read_line(char *line, size_t *size) {
  int next = getchar_unlocked();
  if (next == EOF) return false;
  for (*size = 0; next != EOF && next != '\n'; next = getchar_unlocked()) {
    if (*size == LINE_MAX_BYTES) exit_failure("a line of input is longer than %d bytes", LINE_MAX_BYTES);
    line[(*size)++] = (char)next;
  }
  line[*size] = '\0';
  return true;
}

static void send_lines(sender *self) {
  char *line = require_memory(malloc(LINE_MAX_BYTES + 1));
  size_t size = 0;
  while (read_line(line, &size)) send_text(self, line, size);
  if (ferror(stdin)) exit_failure("cannot read standard input: %s", strerror(errno));
  free(line);
}

static void *queue_commands(void *argument) {
  sender *self = argument;
  if (strcmp(self->argument, "-") == 0)
    send_lines(self);
  else if (!send_text(self, self->argument, strlen(self->argument)))
    exit_wrong_call("the command is empty");
  pthread_mutex_lock(&self->lock);
  self->all_queued = true;
  pthread_mutex_unlock(&self->lock);
  tarn_client_wake(self->client);
  return nullptr;
}

static bool is_finished(sender *self) {
  pthread_mutex_lock(&self->lock);
  bool finished = self->all_queued && !self->unanswered;
  pthread_mutex_unlock(&self->lock);
  return finished;
}

/* Output is flushed whenever nothing more has come, which is once for a burst of replies. */
static void print_replies(sender *self) {
  bool unflushed = false;
  while (!is_finished(self)) {
    tarn_event event = remote_next(self->client, unflushed ? 0 : TARN_CLIENT_FOREVER);
    if (event.type == TARN_EVENT_REPLY) {
      puts((const char *)event.data.data);
      release_place(self, !event.ok);
    } else if (unflushed) {
      flush_results();
    }
    unflushed = event.type == TARN_EVENT_REPLY;
  }
}

int run_send(int argc, char **argv) {
  tarn_client_options remote = tarn_client_default_options(nullptr);
  sender self = {.lock = PTHREAD_MUTEX_INITIALIZER, .answered = PTHREAD_COND_INITIALIZER};
  const option_spec options[] = {
      {"rate", "R", "Send at most R commands a second", .number = &self.rate, .least = 0.001, .most = 1e6},
      world_option(&remote),
      ca_option(&remote),
      reconnect_option(&remote),
      {}};
  program_spec program = {.name = "tarn send",
                          .operand_names = "URL JSON|-",
                          .summary = "Send a command, or an array of them, and print each reply on a line. "
                                     "With -, read one a line from standard input. Exits with 1 if any was "
                                     "refused.\v" URL_HELP,
                          .options = options,
                          .least_operands = 2,
                          .most_operands = 2};
  operand_list operands = options_parse(&program, argc, argv);
  remote.url = operands.items[0];
  remote.stream = TARN_CLIENT_NO_STREAM;
  self.argument = operands.items[1];
  self.client = remote_open(&remote);

  pthread_t reader = start_thread(queue_commands, &self);
  print_replies(&self);
  pthread_join(reader, nullptr);
  tarn_client_close(self.client);
  return self.any_refused ? EXIT_FAILURE : EXIT_SUCCESS;
}
