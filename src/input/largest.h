#pragma once
#include <akin/akin.h>

/* NULL if it has no file. */
static inline const akin_file *largest_file(const akin_submission *s) {
    const akin_file *largest = NULL;
    for (size_t i = 0; i < s->file_count; i++)
        if (!largest || s->files[i].length > largest->length) largest = &s->files[i];
    return largest;
}

static inline const akin_language *main_language(const akin_submission *s) {
    const akin_file *largest = largest_file(s);
    return largest ? largest->language : NULL;
}
