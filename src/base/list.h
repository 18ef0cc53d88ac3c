/* A growing array for the hot loops, where GArray's call and copy for each item cost too much.
 * All zeros is an empty list; g_free(list.at) releases it. */
#pragma once
#include <glib.h>
#include <string.h>

#define LIST(type)                                                                                 \
    struct {                                                                                       \
        type *at; /* NOLINT(bugprone-macro-parentheses) */                                         \
        size_t count, capacity;                                                                    \
    }

static inline void *list_grow(void *items, size_t *capacity, size_t wanted, size_t size) {
    if (wanted <= *capacity) return items;
    *capacity = MAX(wanted, 2 * *capacity + 64);
    return g_realloc_n(items, *capacity, size);
}

/* Makes room for `wanted` items in all. */
#define list_reserve(list, wanted)                                                                 \
    ((list)->at = list_grow((list)->at, &(list)->capacity, (wanted), sizeof *(list)->at))

/* The place of one more item: `*list_push(&list) = item`. */
#define list_push(list) (list_reserve(list, (list)->count + 1), &(list)->at[(list)->count++])

static inline void list_copy_in(void *items, size_t *count, const void *from, size_t more,
                                size_t size) {
    if (more) memcpy((char *)items + *count * size, from, more * size);
    *count += more;
}

/* Adds `more` items from an array. */
#define list_append(list, from, more)                                                              \
    (list_reserve(list, (list)->count + (more)),                                                   \
     list_copy_in((list)->at, &(list)->count, (from), (more), sizeof *(list)->at))
