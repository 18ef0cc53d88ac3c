#include "shards/paging.h"

#include "base/list.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>
#include <sys/mman.h>

/* The kernel may bring in a whole aligned stretch for one byte. */
enum { STRETCH_BITS = 21, STRETCHES = 12 };

typedef struct {
    uintptr_t start, end;
} range;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static LIST(range) maps;
static atomic_bool has_maps;
static uintptr_t recent[STRETCHES]; /* The latest first. */

void *paging_map(int descriptor, size_t size) {
    void *map = mmap(NULL, size, PROT_READ, MAP_SHARED, descriptor, 0);
    if (map == MAP_FAILED) return NULL;
    pthread_mutex_lock(&lock);
    *list_push(&maps) = (range){(uintptr_t)map, (uintptr_t)map + size};
    has_maps = true;
    pthread_mutex_unlock(&lock);
    return map;
}

void paging_unmap(void *map) {
    pthread_mutex_lock(&lock);
    range *found = maps.at;
    while (found->start != (uintptr_t)map) found++;
    munmap(map, found->end - found->start);
    *found = maps.at[--maps.count];
    has_maps = maps.count;
    pthread_mutex_unlock(&lock);
}

static void give_back(uintptr_t stretch) {
    for (const range *m = maps.at; m < maps.at + maps.count; m++) {
        uintptr_t start = MAX(m->start, stretch << STRETCH_BITS);
        uintptr_t end = MIN(m->end, (stretch + 1) << STRETCH_BITS);
        if (start < end) madvise((void *)start, end - start, MADV_DONTNEED);
    }
}

void paging_touch(const void *bytes, size_t size) {
    if (!has_maps) return;
    uintptr_t first = (uintptr_t)bytes >> STRETCH_BITS;
    uintptr_t last = ((uintptr_t)bytes + size) >> STRETCH_BITS;
    pthread_mutex_lock(&lock);
    for (uintptr_t stretch = first; stretch <= last; stretch++) {
        size_t i = 0;
        while (i < STRETCHES - 1 && recent[i] != stretch) i++;
        if (recent[i] != stretch) give_back(recent[i]);
        for (; i; i--) recent[i] = recent[i - 1];
        recent[0] = stretch;
    }
    pthread_mutex_unlock(&lock);
}
