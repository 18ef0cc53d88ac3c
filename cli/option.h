/* A row of the table of options, and what its setters share. The table has a part for each topic.
 */
#pragma once
#include "options.h"

#include <string.h>

typedef struct {
    const char *name; /* Empty if it has only a letter. NULL ends a part. */
    char letter;
    unsigned verbs;
    const char *value; /* NULL if it takes none. */
    GOptionArgFunc set;
    const char *help;
} option_row;

extern const option_row input_options[], check_options[], page_options[], clones_options[],
    port_options[], index_options[], label_options[], work_options[], method_options[],
    general_options[], moss_options[];
/* All of those, then NULL. */
extern const option_row *const option_parts[];

enum {
    FOR_COPYING = FOR_CHECK | FOR_COMPARE | FOR_EVAL,
    FOR_SEARCHES = FOR_CHECK | FOR_CLONES,
    FOR_REPORTS = FOR_SEARCHES | FOR_COMPARE,
    FOR_SCORING = FOR_REPORTS | FOR_EVAL,
    FOR_READING = FOR_SCORING | FOR_TRAIN | FOR_INDEX | FOR_LABEL,
    FOR_ASKING = FOR_FINDING | FOR_DESCRIBE,
};

/* Says that `option` takes what is `wanted`, and returns false. */
bool reject(GError **error, const char *option, const char *wanted, const char *value);
bool read_whole(guint64 *out, const char *option, const char *value, guint64 least, guint64 most,
                GError **error);
/* Appends to a list that ends with NULL, or is NULL. g_free releases the list. */
void append_word(const char ***list, const char *word);
bool find_format(akin_format *out, const char *name);

/* The signature that GOption calls. Most setters need only some of it. */
#define SETTER(name)                                                                               \
    static gboolean name(G_GNUC_UNUSED const char *option, G_GNUC_UNUSED const char *value,        \
                         void *data, G_GNUC_UNUSED GError **error)
#define SETTINGS ((settings *)data)

#define PATH_SETTER(name, member)                                                                  \
    SETTER(name) {                                                                                 \
        SETTINGS->member = g_intern_string(value);                                                 \
        return *value || reject(error, option, "the name of a file", value);                       \
    }

/* For a value that the library checks. */
#define WORD_SETTER(name, member)                                                                  \
    SETTER(name) { return (SETTINGS->member = g_intern_string(value)) != NULL; }

#define TEXT_SETTER(name, member, wanted)                                                          \
    SETTER(name) {                                                                                 \
        SETTINGS->member = g_intern_string(value);                                                 \
        return value[strspn(value, " ")] || reject(error, option, wanted, value);                  \
    }

#define WHOLE_SETTER(name, member, least, most)                                                    \
    SETTER(name) {                                                                                 \
        guint64 number;                                                                            \
        if (!read_whole(&number, option, value, least, most, error)) return false;                 \
        SETTINGS->member = (__typeof__(SETTINGS->member))number;                                   \
        return true;                                                                               \
    }

#define FLAG_SETTER(name, member)                                                                  \
    SETTER(name) { return SETTINGS->member = true; }

#define LIST_SETTER(name, member)                                                                  \
    SETTER(name) {                                                                                 \
        append_word(&SETTINGS->member, value);                                                     \
        return true;                                                                               \
    }
