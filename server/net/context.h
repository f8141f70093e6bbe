/* Setting libwebsockets up on a network thread's loop, and taking it down. */
#ifndef TARN_SERVER_CONTEXT_H
#define TARN_SERVER_CONTEXT_H

#include "net/thread.h"

/* Sets the thread's `vhost`, unless it fails. */
void context_create(net_thread *thread);
/* Returns false. */
bool context_explain_failure(const server_settings *settings, tarn_problem *problem);
/* Runs the loop until all is closed, so the thread's own handles must be closing. */
void context_destroy(net_thread *thread);

#endif
