#include "input/person.h"

#include "input/collection.h"
#include "syntax/languages.h"

#include <glib.h>
#include <string.h>

char *name_without_extension(const akin_submission *s, const char *name) {
    const char *dot = strrchr(name, '.');
    bool is_file = s->file_count == 1 && strcmp(s->files[0].path, s->name) == 0;
    return is_file && dot && language_of_path(name) ? g_strndup(name, dot - name) : g_strdup(name);
}

char *person_of(const akin_collection *collection, const akin_submission *s) {
    return s->student ? g_strdup(s->student)
                      : name_without_extension(s, collection_unwrapped(collection, s->name));
}
