/* Honest programs share names, texts and constants that the task suggests, so only those count that
 * hardly anyone else has. */
#include "base/english.h"
#include "base/order.h"
#include "base/words.h"
#include "explain/reasons/reasons.h"
#include "explain/reasons/typos.h"

enum { MOST_OF_A_KIND = 3, MOST_NAMES = 8, MOST_TYPO_TRIES = 200 };
/* With fewer, nothing shows that a name, text or constant is not the task's own. */
enum { LEAST_PEOPLE = 5 };

typedef struct {
    quirk in_a;
    uint32_t b_token, others;
} shared_quirk;

typedef struct {
    draft_case *draft;
    GHashTable *in_b; /* From a quirk's mark to its first token, plus one. */
    LIST(shared_quirk) found;
} search;

static size_t words_in(const quirk *q) {
    size_t count = 0;
    for (word_span w = {.end = q->start}; next_word(&w, q->end);) count += w.end - w.start > 1;
    return count;
}

/* Small numbers, round ones and powers of two occur to everyone. */
static bool is_odd_number(const quirk *q) {
    size_t digits = 0;
    bool is_hex = q->end - q->start > 2 && g_ascii_tolower(q->start[1]) == 'x';
    for (const char *at = q->start; at < q->end && (is_hex || g_ascii_tolower(*at) != 'e'); at++)
        digits += *at != '0' && (is_hex ? g_ascii_isxdigit(*at) : g_ascii_isdigit(*at));
    uint64_t whole = g_ascii_strtoull(q->start, NULL, 0);
    return digits >= 3 && (whole < 8 || ((whole & (whole - 1)) && (whole & (whole + 1))));
}

/* So do names such as "total" and "count2". */
static bool is_odd_name(const quirk *q) {
    size_t length = q->end - q->start;
    while (length && g_ascii_isdigit(q->start[length - 1])) length--;
    return length >= 5 && !is_english(q->start, length);
}

static bool could_tell(const quirk *q, uint32_t people) {
    if (q->kind == AKIN_REASON_TYPO) return true;
    if (q->kind == AKIN_REASON_COMMENT) /* Underscores may be an author's name. */
        return words_in(q) >= (g_strstr_len(q->start, q->end - q->start, "___") ? 1 : 3);
    if (people < LEAST_PEOPLE) return false;
    if (q->kind == AKIN_REASON_CONSTANT) return is_odd_number(q);
    return q->kind == AKIN_REASON_TEXT ? words_in(q) >= 2 : is_odd_name(q);
}

static void *mark_of(const quirk *q) { return GSIZE_TO_POINTER(mix(q->words, q->key)); }

static void note_in_b(void *context, const quirk *q) {
    search *s = context;
    uint32_t people = background_people(s->draft->class);
    if (background_others(s->draft->class, q->key) <= MIN((people + 10) / 20, 10) &&
        could_tell(q, people) && !g_hash_table_contains(s->in_b, mark_of(q)))
        g_hash_table_insert(s->in_b, mark_of(q), GUINT_TO_POINTER(q->token + 1));
}

static void match_in_a(void *context, const quirk *q) {
    search *s = context;
    void *place;
    if (g_hash_table_steal_extended(s->in_b, mark_of(q), NULL, &place) &&
        (q->kind != AKIN_REASON_NAME || origin_of(s->draft, 0, q->token) == NAME_DECLARED))
        *list_push(&s->found) = (shared_quirk){*q, GPOINTER_TO_UINT(place) - 1,
                                               background_others(s->draft->class, q->key)};
}

static int most_telling_first(const void *left, const void *right) {
    const shared_quirk *a = left, *b = right;
    if (a->in_a.kind != b->in_a.kind) return a->in_a.kind < b->in_a.kind ? -1 : 1;
    if (a->others != b->others) return a->others < b->others ? -1 : 1;
    ptrdiff_t longer = (b->in_a.end - b->in_a.start) - (a->in_a.end - a->in_a.start);
    if (longer) return longer < 0 ? -1 : 1;
    return a->in_a.key < b->in_a.key ? -1 : 1;
}

static const char *quoted_quirk(draft_case *d, const shared_quirk *q) {
    return quoted(d, q->in_a.start, q->in_a.end - q->in_a.start);
}

static void add_quirk(draft_case *d, const shared_quirk *q, const char *what, const char *it) {
    token_span a = {q->in_a.token, q->in_a.token}, b = {q->b_token, q->b_token};
    if (background_people(d->class) > 2)
        add_reason(d, q->in_a.kind, &a, &b, "Both %s. %s %s.", what, others_have(d, q->others), it);
    else
        add_reason(d, q->in_a.kind, &a, &b, "Both %s.", what);
}

static void weigh_word(void *balance, const quirk *q) {
    if (q->kind == AKIN_REASON_TYPO)
        *(int *)balance += is_english(q->start, q->end - q->start) ? 1 : -1;
}

/* Many a word of another language is one slip from an English one. */
static bool is_in_english(const program *p) {
    int balance = 0;
    each_quirk(p, weigh_word, &balance);
    return balance > 0;
}

/* Returns whether the word is a typo. */
static bool add_typo(draft_case *d, const shared_quirk *q) {
    g_autofree char *meant = word_meant_by(q->in_a.start, q->in_a.end - q->in_a.start);
    if (!meant || !is_in_english(d->sides[0])) return false;
    g_autofree char *what = g_strdup_printf("write %s, perhaps for %s", quoted_quirk(d, q),
                                            quoted(d, meant, strlen(meant)));
    add_quirk(d, q, what, "this spelling");
    return true;
}

/* Names come last, and make one sentence. */
static void add_names(draft_case *d, const shared_quirk *first, const shared_quirk *end) {
    size_t count = 0;
    while (first + count < end && first[count].others == first->others) count++;
    g_autoptr(GString) what = g_string_new(count > 1 ? "use the names " : "use the name ");
    for (size_t i = 0; i < MIN(count, MOST_NAMES); i++) {
        g_string_append(what, !i ? "" : i + 1 < count ? ", " : " and ");
        g_string_append(what, quoted_quirk(d, &first[i]));
    }
    if (count > MOST_NAMES) g_string_append_printf(what, " and %zu more", count - MOST_NAMES);
    add_quirk(d, first, what->str, count == 1 ? "it" : first->others ? "each" : "any of them");
}

void add_quirks(draft_case *d) {
    static const char *const nouns[] = {[AKIN_REASON_COMMENT] = "comment",
                                        [AKIN_REASON_CONSTANT] = "constant",
                                        [AKIN_REASON_TEXT] = "text"};
    search s = {d, g_hash_table_new(NULL, NULL), {0}};
    each_quirk(d->sides[1], note_in_b, &s);
    each_quirk(d->sides[0], match_in_a, &s);
    g_hash_table_unref(s.in_b);
    if (!s.found.count) return;
    list_sort(&s.found, most_telling_first);
    unsigned told[AKIN_REASON_NAME] = {0}, tries = 0;
    for (const shared_quirk *q = s.found.at, *end = q + s.found.count; q < end; q++) {
        akin_reason_kind kind = q->in_a.kind;
        if (kind == AKIN_REASON_NAME) {
            add_names(d, q, end);
            break;
        }
        if (told[kind] == MOST_OF_A_KIND) continue;
        if (kind == AKIN_REASON_TYPO) {
            told[kind] += tries++ < MOST_TYPO_TRIES && add_typo(d, q);
            continue;
        }
        g_autofree char *what = g_strdup_printf("have the %s %s", nouns[kind], quoted_quirk(d, q));
        add_quirk(d, q, what, "it");
        told[kind]++;
    }
    g_free(s.found.at);
}
