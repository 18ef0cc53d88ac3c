#include "compare/meaning/shared.h"

#include "base/order.h"
#include "compare/meaning/embed.h"
#include "compare/meaning/features.h"

#include <string.h>

enum { MOST_MATCHES = 12, MOST_OF_A_KIND = 4 };

static const char *const kind_names[FEATURE_KIND_COUNT] = {
    [FEATURE_NUMBER] = "constant",     [FEATURE_STRING] = "text", [FEATURE_CALL] = "call",
    [FEATURE_OPERATION] = "operation", [FEATURE_LOOP] = "loop",
};

/* Where a feature stands. */
typedef struct {
    feature key;
    uint32_t token, file, start;
} spot;

static int by_key(const void *a, const void *b) {
    const spot *x = a, *y = b;
    return ORDER(x->key, y->key) ?: ORDER(x->token, y->token);
}

/* A program does not keep its tree, so it is read again. */
static GBytes *read_spots(const void *submission) {
    program_reader *reader = program_reader_new(NULL);
    g_auto(program) p;
    sightings found = {0};
    sight_logic(&found, &p, program_read(&p, reader, submission));
    program_reader_free(reader);
    LIST(spot) spots = {0};
    for (size_t i = 0; i < found.count; i++) {
        sighting s = found.at[i];
        if (kind_names[kind_of(s.key)])
            *list_push(&spots) =
                (spot){s.key, s.token, program_file_of(&p, s.token), p.tokens.at[s.token].start};
    }
    g_free(found.at);
    list_sort(&spots, by_key);
    GBytes *bytes = g_bytes_new(spots.at, spots.count * sizeof(spot));
    g_free(spots.at);
    return bytes;
}

typedef LIST(spot) spot_list;

/* The first of each feature outside starter code. A program may be in many pairs of a report. */
static spot_list first_spots(const model *m, const program *p) {
    g_autoptr(GBytes) bytes = memo_get(m->spots, p->submission, read_spots);
    size_t size;
    const spot *all = g_bytes_get_data(bytes, &size);
    spot_list firsts = {0};
    for (size_t i = 0; i < size / sizeof *all; i++) {
        bool repeats = firsts.count && firsts.at[firsts.count - 1].key == all[i].key;
        if (!repeats && !(p->tokens.count && p->tokens.at[all[i].token].in_base))
            *list_push(&firsts) = all[i];
    }
    return firsts;
}

typedef struct {
    spot a, b;
    float weight;
} landmark;

typedef LIST(landmark) landmarks;

static int heaviest_first(const void *a, const void *b) {
    const landmark *x = a, *y = b;
    return ORDER(y->weight, x->weight) ?: ORDER(x->a.key, y->a.key);
}

static landmarks find_landmarks(const model *m, const program *a, const program *b) {
    spot_list in_a = first_spots(m, a), in_b = first_spots(m, b);
    landmarks both = {0};
    for (size_t i = 0, k = 0; i < in_a.count; i++) {
        spot x = in_a.at[i];
        while (k < in_b.count && in_b.at[k].key < x.key) k++;
        if (k < in_b.count && in_b.at[k].key == x.key)
            *list_push(&both) = (landmark){x, in_b.at[k], weight_in_sketch(m, x.key)};
    }
    g_free(in_a.at);
    g_free(in_b.at);
    list_sort(&both, heaviest_first);
    return both;
}

/* The line that a spot is on, without the space around it. */
static akin_region line_of(const program *p, spot place) {
    const akin_file *file = &p->submission->files[place.file];
    const char *text = file->text, *line = text, *at = text + place.start;
    uint32_t number = 1;
    for (const char *next; (next = memchr(line, '\n', at - line)); number++) line = next + 1;
    const char *start = line + strspn(line, " \t"), *end = at + strcspn(at, "\n");
    while (end > at + 1 && g_ascii_isspace(end[-1])) end--;
    return (akin_region){file,
                         start - text,
                         end - text,
                         number,
                         start - line + 1,
                         number,
                         g_utf8_strlen(line, end - line)};
}

static bool is_shown(const akin_evidence *evidence, const akin_match *match) {
    size_t of_its_kind = 0;
    for (const akin_match *m = evidence->matches; m < evidence->matches + evidence->match_count;
         m++) {
        bool same_lines = m->a.file == match->a.file && m->a.start == match->a.start &&
                          m->b.file == match->b.file && m->b.start == match->b.start;
        of_its_kind += m->kind == match->kind;
        if (same_lines || of_its_kind == MOST_OF_A_KIND) return true;
    }
    return false;
}

akin_evidence *find_shared(const model *m, const program *a, const program *b) {
    enum { MOST_TRIED = 20 * MOST_MATCHES };
    akin_evidence *evidence = g_malloc(sizeof *evidence + MOST_MATCHES * sizeof(akin_match));
    akin_match *matches = (akin_match *)(evidence + 1);
    *evidence = (akin_evidence){matches, .a_tokens = a->own_tokens, .b_tokens = b->own_tokens};
    landmarks both = find_landmarks(m, a, b);
    for (size_t i = 0; i < MIN(both.count, MOST_TRIED) && evidence->match_count < MOST_MATCHES;
         i++) {
        landmark l = both.at[i];
        akin_match match = {line_of(a, l.a), line_of(b, l.b), .kind = kind_names[kind_of(l.a.key)]};
        if (!is_shown(evidence, &match)) matches[evidence->match_count++] = match;
    }
    g_free(both.at);
    return evidence;
}
