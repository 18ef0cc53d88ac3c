/* The options of all verbs. One table (see option.h) drives parsing, --help, the man page and the
 * completions. */
#pragma once
#include "check_options.h"
#include "clones_options.h"
#include "index_options.h"
#include "input_options.h"
#include "label_options.h"
#include "method_options.h"
#include "page_options.h"
#include "port_options.h"
#include "work_options.h"

#include <akin/akin.h>
#include <glib.h>

/* Bits that say which verbs take an option. */
enum {
    FOR_CHECK = 1,
    FOR_COMPARE = 2,
    FOR_CLONES = 4,
    FOR_EVAL = 8,
    FOR_TRAIN = 16,
    FOR_LISTS = 32,
    FOR_LABEL = 64,
    FOR_INDEX = 128,
    FOR_FINDING = 256,
    FOR_DESCRIBE = 512,
    FOR_MOSS = 1024,
};

typedef struct {
    akin_options check;
    akin_format format;
    bool has_format, has_question; /* The user chose one. */
    input_settings input;
    teacher_settings teacher;
    page_settings page;
    clones_settings clones;
    port_settings port;
    method_settings method;
    index_settings index;
    label_settings label;
    work_settings work;
    const char *output, *pairs, *labels, *plot; /* Paths, or NULL. */
    bool listed;
    uint32_t seed;
    size_t steps; /* 0 if not given. */
    bool resume;
    const char **among; /* Paths. */
    char **operands;
    size_t operand_count;
    bool fail_on_flagged, fail_on_skipped;
    bool wants_help;
} settings;

typedef struct {
    const char *name, *operands, *summary;
    unsigned options;              /* One of the bits above. */
    akin_format format;            /* Its default. */
    int (*run)(const settings *s); /* Returns the exit status. */
} verb;

/* `arguments` starts at the verb's name. Prints the verb's help if that is asked for. Returns
 * false after printing an error. Either way, the caller clears the settings. */
bool options_parse(settings *s, const verb *v, char **arguments);
void settings_clear(settings *s);

/* The length of a list that a repeatable option made. It ends with NULL, or is NULL. */
size_t word_count(const char *const *list);
