/* The formats that annotate code have an alert at each copy, which names a few of its twins. */
#pragma once
#include "report/findings/listing.h"

/* The rules are the kinds of clone, and then this one. */
enum { RULE_DRIFT = AKIN_CLONE_SAME_BEHAVIOUR + 1, RULE_COUNT };
enum { MOST_TWINS = 3 };

typedef struct {
    const char *id, *summary, *description;
} alert_rule;

extern const alert_rule alert_rules[RULE_COUNT];

typedef struct {
    finding finding;
    size_t index; /* Among the alerts. */
    unsigned rule;
    akin_region region;
    bool is_new;
    bool is_minor; /* It is in tests, or a baseline knows it. */
    const akin_region *twins[MOST_TWINS];
    size_t twin_count;
    char fingerprint[17]; /* No other alert has it, and no line number is in it. */
} alert;

typedef struct {
    size_t most_alerts, most_copies; /* In all and of one class, unless more are asked for. */
    bool only_news;
    void (*write)(listing *l, const alert *a);
} alert_format;

/* Returns how many alerts the limits left out, and sets `written`. */
size_t write_alerts(listing *l, const alert_format *format, size_t *written);

/* Appends the place of the twin with that index. */
typedef void twin_writer(listing *l, GString *out, const akin_region *twin, size_t index);
/* One sentence or two. The caller frees it. */
char *alert_message(listing *l, const alert *a, twin_writer *write_twin);
