/* Keeps what was worked out for some addresses, up to a size. Any thread may use it. */
#pragma once
#include <glib.h>

typedef struct memo memo;

/* Once it holds more than `most` bytes, it forgets everything. */
memo *memo_new(size_t most);
void memo_free(memo *m);

/* What `make` gives for `key`, now or earlier. The caller releases it. Two threads may both call
 * `make` for one key. */
GBytes *memo_get(memo *m, const void *key, GBytes *(*make)(const void *key));
