/* What the client asks over HTTP. */
#ifndef TARN_CLIENT_FETCH_H
#define TARN_CLIENT_FETCH_H

#include <tarn/bytes.h>

#include "network.h"

/* Appends the body of a GET. Returns the HTTP status, or 0 if no whole answer came, and sets the
 * problem unless it is 200. */
int tarn_fetch(network *net, const char *path, tarn_buffer *body, tarn_problem *problem);

/* Fills in the world of a URL that names none for sure. */
bool tarn_choose_world(network *net, tarn_problem *problem);
/* Says that the URL's world is not there, and which are. Returns false. */
bool tarn_explain_missing_world(network *net, tarn_problem *problem);

#endif
