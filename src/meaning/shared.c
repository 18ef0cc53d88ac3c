#include "meaning/shared.h"

#include "base/order.h"
#include "meaning/embed.h"
#include "meaning/features.h"

#include <string.h>

enum { MOST_MATCHES = 12, MOST_OF_A_KIND = 4 };

static const char *const kind_names[FEATURE_KIND_COUNT] = {
    [FEATURE_NUMBER] = "constant",     [FEATURE_STRING] = "text", [FEATURE_CALL] = "call",
    [FEATURE_OPERATION] = "operation", [FEATURE_LOOP] = "loop",
};

static int by_key(const void *a, const void *b) {
    const sighting *x = a, *y = b;
    return ORDER(x->key, y->key) ?: ORDER(x->token, y->token);
}

/* A program does not keep its tree, so it is read again. Starter code is left out. */
static sightings sight_again(program *again, const program *p) {
    program_reader *reader = program_reader_new(NULL);
    sightings found = {0};
    list_reserve(&found, 1);
    const node *normal_form = program_read(again, reader, p->submission);
    sight_logic(&found, again, normal_form);
    program_reader_free(reader);
    size_t kept = 0;
    for (const sighting *s = found.at; s < found.at + found.count; s++)
        if (kind_names[kind_of(s->key)] && (!p->tokens.count || !p->tokens.at[s->token].in_base))
            found.at[kept++] = *s;
    found.count = kept;
    list_sort(&found, by_key);
    return found;
}

typedef struct {
    feature key;
    uint32_t a, b; /* Tokens. */
    float weight;
} landmark;

typedef LIST(landmark) landmarks;

static int heaviest_first(const void *a, const void *b) {
    const landmark *x = a, *y = b;
    return ORDER(y->weight, x->weight) ?: ORDER(x->key, y->key);
}

/* Frees both lists. */
static landmarks find_landmarks(const model *m, sightings in_a, sightings in_b) {
    landmarks both = {0};
    list_reserve(&both, 1);
    const sighting *y = in_b.at, *end = in_b.at + in_b.count;
    for (const sighting *x = in_a.at; x < in_a.at + in_a.count; x++) {
        while (y < end && y->key < x->key) y++;
        bool repeats = both.count && both.at[both.count - 1].key == x->key;
        if (y == end || y->key != x->key || repeats) continue;
        *list_push(&both) = (landmark){x->key, x->token, y->token, weight_in_sketch(m, x->key)};
    }
    g_free(in_a.at);
    g_free(in_b.at);
    list_sort(&both, heaviest_first);
    return both;
}

/* The line that a token starts on, without the space around it. */
static akin_region line_of(const program *p, uint32_t place) {
    const akin_file *file = &p->submission->files[program_file_of(p, place)];
    const char *text = file->text, *line = text, *at = text + p->tokens.at[place].start;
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
    program x, y;
    sightings in_a = sight_again(&x, a);
    landmarks both = find_landmarks(m, in_a, sight_again(&y, b));
    for (size_t i = 0; i < MIN(both.count, MOST_TRIED) && evidence->match_count < MOST_MATCHES;
         i++) {
        landmark l = both.at[i];
        akin_match match = {line_of(&x, l.a), line_of(&y, l.b), .kind = kind_names[kind_of(l.key)]};
        if (!is_shown(evidence, &match)) matches[evidence->match_count++] = match;
    }
    g_free(both.at);
    program_clear(&x);
    program_clear(&y);
    return evidence;
}
