/* The one way in for commands, from a websocket or from HTTP: parse, check, charge, and submit. */
#ifndef TARN_SERVER_ORDERS_H
#define TARN_SERVER_ORDERS_H

#include "commands/replies.h"
#include "server.h"
#include "worlds/cursor.h"

typedef struct order_desk {
  server *server;
  room *room;
  const sender *sender;
  reply_queue *replies;
  cursor *cursor; /* for `resync`; nullptr if the sender follows no stream */
} order_desk;

typedef struct orders_receipt {
  bool is_array;      /* with one reply for each element; otherwise there is one in all */
  bool played;        /* some command has gone to the world */
  bool out_of_memory; /* so a reply is missing */
} orders_receipt;

/* `text` is one command or an array of them. The replies are added to the desk's queue. */
orders_receipt orders_take(const order_desk *desk, tarn_bytes text);

#endif
