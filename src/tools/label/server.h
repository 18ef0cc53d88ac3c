/* HTTP on 127.0.0.1, for one page: it answers only under a secret address, and to no other site.
 * libmicrohttpd is loaded when it starts, since its GnuTLS would slow the start of every verb. */
#pragma once
#include <akin/base.h>
#include <jansson.h>

typedef struct server server;
typedef struct MHD_Connection request;

/* Answers a POST to the address followed by `action`. Returns NULL after filling `err`. It is
 * called on the server's thread, one call at a time. */
typedef json_t *server_action(void *context, const char *action, request *r, akin_error *err);

/* Borrows `page`, which is the answer to a GET of the address itself. */
akin_status server_start(server **out, uint16_t port, const char *page, server_action *act,
                         void *context, akin_error *err);
void server_stop(server *s);
const char *server_address(const server *s);

/* From the query; NULL if it is missing. */
const char *request_argument(request *r, const char *name);
