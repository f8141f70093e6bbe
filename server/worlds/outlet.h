/* The inside of an outlet: one thread's view of a feed, and the messages that it has written. */
#ifndef TARN_WORLDS_OUTLET_H
#define TARN_WORLDS_OUTLET_H

#include "feed.h"

/* More than the most ticks that a network thread gathers for one message. */
enum { SHARED_MESSAGES = 16 };

/* The ticks from `first` on, for every cursor that stands there. */
typedef struct shared_ticks {
  uint64_t news_serial, first, count;
  tarn_buffer written; /* after PIECE_HEADROOM */
  blob *oversized;     /* instead, for a record that is larger than a piece */
} shared_ticks;

struct outlet {
  room *room;
  feed *feed;
  feed_listener listener;
  feed_news news;
  bool has_news;
  shared_ticks ticks[SHARED_MESSAGES];
  tarn_buffer scratch;
};

/* Takes in the news early. The next refresh still reports it. */
void outlet_catch_up(outlet *outlet);
/* nullptr if those ticks are gone. */
const shared_ticks *outlet_ticks(outlet *outlet, uint64_t first);
/* The scratch buffer, holding only a piece's headroom. */
tarn_buffer *outlet_scratch(outlet *outlet);

#endif
