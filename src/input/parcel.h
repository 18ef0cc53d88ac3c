/* Brings what a task has read to every process. A parcel is packed in the task and unpacked after
 * its stage, by the same calls in the same order. Bulk stays in the shard, which may be on disk. */
#pragma once
#include "shards/stage.h"

typedef struct {
    GString *facts, *bulk;            /* While it is packed. */
    shard_part facts_left, bulk_left; /* While it is unpacked. */
    part_reader reader;
} parcel;

/* About so many bytes of bulk will be packed. */
parcel parcel_new(size_t bulk);
void parcel_send(parcel *p, shard *out);
parcel parcel_open(const stage *s, size_t task);
void parcel_close(parcel *p);

static inline bool parcel_is_empty(const parcel *p) { return !p->facts_left.size; }

/* Each of these packs its argument, or overwrites it. Past the parcel's end it gets zeros. */

void parcel_carry(parcel *p, void *value, size_t size);
#define PARCEL_CARRY(p, value) parcel_carry(p, &(value), sizeof(value))
/* May be NULL. It is lent until the parcel is closed. */
void parcel_carry_word(parcel *p, const char **word);
/* These return what they are given, or what was unpacked, which is lent for as long as the stage
 * and is aligned to 4. Each may be NULL. */
const void *parcel_carry_bulk(parcel *p, const void *bytes, uint32_t *size);
const char *parcel_carry_text(parcel *p, const char *text);
