#include "input/parcel.h"

#include <string.h>

enum { FACTS, BULK, ALIGNMENT = 4 };

parcel parcel_new(size_t bulk) {
    return (parcel){.facts = g_string_new(NULL), .bulk = g_string_sized_new(bulk)};
}

static void add_part(shard *out, GString *bytes) {
    size_t size = bytes->len;
    shard_add(out, g_memdup2(bytes->str, size), size); /* A GString has up to twice the room. */
    g_string_free(bytes, TRUE);
}

void parcel_send(parcel *p, shard *out) {
    add_part(out, p->facts);
    add_part(out, p->bulk);
}

parcel parcel_open(const stage *s, size_t task) {
    parcel p = {.bulk_left = stage_map(s, task, BULK)};
    p.facts_left = stage_read(&p.reader, s, task, FACTS);
    return p;
}

void parcel_close(parcel *p) { part_reader_clear(&p->reader); }

/* NULL if too little is left. */
static const void *take(shard_part *from, size_t size) {
    const char *at = size && size <= from->size ? from->at : NULL;
    if (at) *from = (shard_part){at + size, from->size - size};
    return at;
}

void parcel_carry(parcel *p, void *value, size_t size) {
    const void *found = take(&p->facts_left, size);
    if (p->facts)
        g_string_append_len(p->facts, value, (gssize)size);
    else if (found)
        memcpy(value, found, size);
    else
        memset(value, 0, size);
}

static uint32_t size_to_pack(const parcel *p, const char *text) {
    return p->facts && text ? strlen(text) + 1 : 0;
}

void parcel_carry_word(parcel *p, const char **word) {
    uint32_t size = size_to_pack(p, *word);
    PARCEL_CARRY(p, size);
    if (!p->facts)
        *word = take(&p->facts_left, size);
    else if (size)
        g_string_append_len(p->facts, *word, size);
}

const void *parcel_carry_bulk(parcel *p, const void *bytes, uint32_t *size) {
    parcel_carry(p, size, sizeof *size);
    size_t padding = -(size_t)*size % ALIGNMENT;
    if (!p->bulk) return take(&p->bulk_left, *size + padding);
    if (*size) g_string_append_len(p->bulk, bytes, *size);
    g_string_append_len(p->bulk, (char[ALIGNMENT]){0}, (gssize)padding);
    return bytes;
}

const char *parcel_carry_text(parcel *p, const char *text) {
    uint32_t size = size_to_pack(p, text);
    return parcel_carry_bulk(p, text, &size);
}
