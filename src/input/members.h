/* Turns an archive's flat list of members into a tree of entries. */
#pragma once
#include "base/list.h"
#include "input/entry.h"

typedef struct {
    char *name; /* As the archive spells it. */
    char *link; /* The name of the member that it is a hard link to, or NULL. */
    entry_kind kind;
    const char *problem;
    size_t size;
    size_t offset;  /* Of its data, in the archive. */
    GString *bytes; /* May be NULL. */
} member;

typedef LIST(member) member_list;

void members_clear(member_list *members);

/* Gives `archive` its children, which take the members' bytes. Returns false if that would make
 * more than *entries, which it lowers. Hard links get copies of up to *cache bytes. */
bool members_plant(entry *archive, member_list *members, bool is_zip, size_t *entries,
                   size_t *cache);
