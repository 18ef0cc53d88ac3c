/* Groups what a platform says was handed in by student and attempt. */
#pragma once
#include "input/layout.h"

/* Its strings live in the draft. Two uploads are one person's if `id` and `name` both agree. */
typedef struct {
    entry *entry; /* NULL if it is missing; `path` then says where it should be. */
    const char *path;
    const char *id, *name; /* Either may be NULL. With no id, it is a person's only upload. */
    const char *student;   /* How the person is known in other assignments too, or NULL. */
    const char *label, *time;
    const char *refusal; /* Why it is not the student's code, or NULL. */
    bool is_attempt;     /* It is a whole attempt, not a part of one. */
} upload;

typedef LIST(upload) upload_list;

/* Makes an owner for each attempt, and claims its uploads. Releases the list. */
void uploads_claim(layout *l, upload_list *uploads);

/* Between the names, or the ids, of a team's members. */
#define MEMBER_SEPARATOR " & "
