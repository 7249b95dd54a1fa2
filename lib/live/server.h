// The page's HTTP server, on 127.0.0.1 and behind a random token. docs/live.md lists its requests.
#pragma once

#include "live/page_state.h"

typedef struct Server Server;

// Port 0 is any that is free. The threads inherit the caller's blocked signals.
Server *server_start(int port, Error *error);

// With the token.
const char *server_address(const Server *server);

PageState *server_page_state(const Server *server);

// Returns at once; the threads end by themselves. Accepts NULL.
void server_stop(Server *server);
