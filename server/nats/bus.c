#include "bus.h"

#include <semaphore.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>

#include "broker.h"
#include "worlds/sleeper.h"
#include "worlds/workers.h"

enum { LARGEST_CHUNK = 128 << 10, MOST_QUEUED = 65536, MOST_SUBJECTS = 4, LONGEST_PREFIX = 64 };
enum { MOST_PENDING = 1 << 20, FLUSH_MS = 500 };

struct bus {
  natsConnection *connection;
  const char *prefix;
  uint64_t id;
  subscription *subscriptions[MOST_SUBJECTS];
  atomic_int subscriptions_made;
  sem_t subscriptions_ended;
  sleeper timer;
  broker_state broker;

  workers *outbox; /* one thread, which has the next two */
  uint64_t parcels_sent;
  tarn_buffer chunk;
  atomic_size_t queued_bytes;

  pthread_mutex_t gate; /* held around each call of the client, and guards the rest */
  bus_client client;
  assembler assembler;
};

typedef struct outgoing {
  job job;
  bus *bus;
  subject subject, reply;
  tarn_buffer contents;
} outgoing;

static nanoseconds do_work(void *context, nanoseconds now) {
  bus *bus = context;

  pthread_mutex_lock(&bus->gate);
  assembler_expire(&bus->assembler, now);
  nanoseconds due = bus->client.work ? bus->client.work(bus->client.context, now) : NEVER;
  pthread_mutex_unlock(&bus->gate);
  return due;
}

static bool is_good_prefix(const char *prefix) {
  size_t length = strspn(prefix, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_.");
  return length > 0 && length <= LONGEST_PREFIX && !prefix[length] && prefix[0] != '.' &&
         prefix[length - 1] != '.' && !strstr(prefix, "..");
}

static bool set_up(bus *bus, const nats_settings *settings, tarn_problem *problem) {
  bus->prefix = settings->prefix ? settings->prefix : "tarn";
  if (!is_good_prefix(bus->prefix))
    return tarn_fail(problem,
                     "the NATS prefix must be at most %d letters, digits, - and _, with dots between words",
                     LONGEST_PREFIX);
  bus->outbox = workers_create("tarn-nats-out", 1, MOST_QUEUED);
  if (!bus->outbox || getrandom(&bus->id, sizeof bus->id, 0) != sizeof bus->id)
    return tarn_fail(problem, "%s", tarn_status_message(TARN_ERROR_THREAD));
  bus->broker.changed = bus_waker(bus);
  bus->connection = broker_connect(settings, &bus->broker, problem);
  return bus->connection;
}

bus *bus_open(const nats_settings *settings, tarn_problem *problem) {
  tarn_fail(problem, "%s", tarn_status_message(TARN_ERROR_MEMORY));
  bus *bus = calloc(1, sizeof *bus);
  if (!bus) return nullptr;
  pthread_mutex_init(&bus->gate, nullptr);
  sem_init(&bus->subscriptions_ended, 0, 0);
  sleeper_init(&bus->timer, do_work, bus);
  if (set_up(bus, settings, problem)) return bus;
  bus_destroy(bus);
  return nullptr;
}

static void set_client(bus *bus, bus_client client) {
  pthread_mutex_lock(&bus->gate);
  bus->client = client;
  pthread_mutex_unlock(&bus->gate);
}

bool bus_start(bus *bus, bus_client client, const subject *subjects, int count, tarn_problem *problem) {
  set_client(bus, client);
  for (int i = 0; i < count; i++) {
    bus->subscriptions[i] = bus_subscribe(bus, subjects[i].text);
    if (!bus->subscriptions[i]) return tarn_fail(problem, "cannot subscribe to %s on NATS", subjects[i].text);
  }
  return sleeper_start(&bus->timer, "tarn-nats") ||
         tarn_fail(problem, "%s", tarn_status_message(TARN_ERROR_THREAD));
}

void bus_stop(bus *bus) {
  set_client(bus, (bus_client){});
  sleeper_stop(&bus->timer);
}

void bus_flush(bus *bus) {
  workers_stop(bus->outbox);
  if (broker_is_connected(bus->connection)) natsConnection_FlushTimeout(bus->connection, FLUSH_MS);
}

void bus_destroy(bus *bus) {
  if (!bus) return;
  bus_stop(bus);
  workers_destroy(bus->outbox);
  for (int i = 0; i < MOST_SUBJECTS; i++) bus_unsubscribe(bus->subscriptions[i]);
  /* The library would leak whatever its delivery thread had not yet reached. */
  while (bus->subscriptions_made > 0) bus->subscriptions_made -= sem_wait(&bus->subscriptions_ended) == 0;
  if (bus->connection) broker_disconnect(bus->connection);
  sem_destroy(&bus->subscriptions_ended);
  assembler_expire(&bus->assembler, NEVER);
  tarn_buffer_free(&bus->chunk);
  sleeper_destroy(&bus->timer);
  pthread_mutex_destroy(&bus->gate);
  free(bus);
}

const char *bus_prefix(const bus *bus) {
  return bus->prefix;
}

uint64_t bus_id(const bus *bus) {
  return bus->id;
}

bool bus_is_connected(bus *bus) {
  return atomic_load(&bus->broker.connected);
}

unsigned bus_outages(bus *bus) {
  return atomic_load(&bus->broker.outages);
}

waker bus_waker(bus *bus) {
  return (waker){sleeper_poke, &bus->timer};
}

static bool publish_chunk(bus *bus, const outgoing *outgoing) {
  const char *to = outgoing->subject.text, *reply = outgoing->reply.text;
  const tarn_buffer *chunk = &bus->chunk;
  if (chunk->failed) return false;
  return NATS_OK ==
         (reply[0] ? natsConnection_PublishRequest(bus->connection, to, reply, chunk->data, (int)chunk->size)
                   : natsConnection_Publish(bus->connection, to, chunk->data, (int)chunk->size));
}

static void outgoing_free(outgoing *outgoing) {
  atomic_fetch_sub(&outgoing->bus->queued_bytes, outgoing->contents.size);
  tarn_buffer_free(&outgoing->contents);
  free(outgoing);
}

static void publish(job *job) {
  outgoing *outgoing = (struct outgoing *)job;
  bus *bus = outgoing->bus;
  int64_t space = natsConnection_GetMaxPayload(bus->connection) - CHUNK_HEADER_SIZE;
  size_t most = space > 0 && space < LARGEST_CHUNK ? (size_t)space : LARGEST_CHUNK;
  tarn_bytes contents = tarn_buffer_bytes(&outgoing->contents);
  bus->parcels_sent++;
  /* The library would keep messages through an outage, and a command would be applied long after. */
  for (size_t offset = 0; offset < contents.size && broker_is_connected(bus->connection);) {
    tarn_buffer_clear(&bus->chunk);
    offset = parcel_write_chunk(bus->id, bus->parcels_sent, contents, offset, most, &bus->chunk);
    if (!publish_chunk(bus, outgoing)) break;
  }
  outgoing_free(outgoing);
}

bool bus_send(bus *bus, const char *subject, const char *reply, json_t *header, tarn_bytes body) {
  outgoing *outgoing = bus_is_connected(bus) ? malloc(sizeof *outgoing) : nullptr;
  if (outgoing) {
    *outgoing = (struct outgoing){.job.run = publish, .bus = bus};
    snprintf(outgoing->subject.text, SUBJECT_SIZE, "%s", subject);
    snprintf(outgoing->reply.text, SUBJECT_SIZE, "%s", reply ? reply : "");
    parcel_write(header, body, &outgoing->contents);
  }
  json_decref(header);
  if (!outgoing) return false;
  size_t size = outgoing->contents.size, queued = atomic_fetch_add(&bus->queued_bytes, size) + size;
  if (!outgoing->contents.failed && queued <= PARCEL_MAX && workers_add(bus->outbox, &outgoing->job))
    return true;
  outgoing_free(outgoing);
  return false;
}

static bool read_message(bus *bus, natsMsg *message, nanoseconds now, parcel *parcel) {
  if (natsMsg_IsNoResponders(message)) {
    const char *call = strrchr(natsMsg_GetSubject(message), '.') + 1;
    *parcel = (struct parcel){.header = json_pack("{ss sI}", "type", "undelivered", "call",
                                                  (json_int_t)strtoll(call, nullptr, 10))};
    return parcel->header;
  }
  tarn_bytes chunk = {(const uint8_t *)natsMsg_GetData(message), (size_t)natsMsg_GetDataLength(message)};
  if (!assembler_take(&bus->assembler, chunk, now, parcel)) return false;
  parcel->reply_subject = natsMsg_GetReply(message);
  return true;
}

static void on_message([[maybe_unused]] natsConnection *connection, [[maybe_unused]] natsSubscription *from,
                       natsMsg *message, void *context) {
  bus *bus = context;

  pthread_mutex_lock(&bus->gate);
  nanoseconds now = clock_now();
  parcel parcel;
  if (bus->client.receive && read_message(bus, message, now, &parcel)) {
    bus->client.receive(bus->client.context, &parcel, now);
    json_decref(parcel.header);
  }
  pthread_mutex_unlock(&bus->gate);
  natsMsg_Destroy(message);
}

static void on_subscription_ended(void *context) {
  sem_post(&((bus *)context)->subscriptions_ended);
}

subscription *bus_subscribe(bus *bus, const char *subject) {
  natsSubscription *made = nullptr;
  if (natsConnection_Subscribe(&made, bus->connection, subject, on_message, bus) != NATS_OK) return nullptr;
  natsSubscription_SetPendingLimits(made, MOST_PENDING, PARCEL_MAX);
  bus->subscriptions_made += natsSubscription_SetOnCompleteCB(made, on_subscription_ended, bus) == NATS_OK;
  return (subscription *)made;
}

void bus_unsubscribe(subscription *subscription) {
  natsSubscription_Destroy((natsSubscription *)subscription);
}
