#include "compare/meaning/spelling.h"

#include <math.h>
#include <string.h>

enum { LONGEST_NAME = 256, LARGEST_FORMULA = 9 };

/* In lower case and without underscores. Where no label is given, it is that of the first name. */
static const struct {
    uint32_t label;
    const char *names;
} synonyms[] = {
    {CALL_READS,
     "input rawinput scanf fscanf cin stdin scanner next nextint nextlong nextdouble "
     "nextline nexttoken readline readlines readln readint gets fgets getchar getline "
     "scan scanln fscan bufferedreader inputstreamreader stringtokenizer nextchar "
     "nextstring nextintarray nextlongarray hasnextbyte readbyte readlong readdouble "
     "readstring readintarray readtoken getint ni nl nd ns na isspacechar isprintablechar"},
    {CALL_CONVERTS,
     "int long float double str parse parseint parselong parsedouble parsefloat "
     "toint toint32 toint64 tolong todouble toi tos tof atoi stoi stol stoll valueof "
     "tostring tochararray toarray tolist toa cstr strip rstrip trim chomp unwrap "
     "collect iter intoiter stream clone"},
    {CALL_SPLITS, "split splitwhitespace explode fields strtok"},
    {CALL_PRINTS, "print println printf puts putchar cout write writeline echo putstrln fprintf"},
    {CALL_POWER, "pow ** powi powf"},
    {0, "len length size strlen"},
    {0, "append push pushback emplaceback add addlast offer enqueue arraypush"},
    {0, "pop popback popleft popfront poll dequeue shift removelast"},
    {0, "sort sorted qsort orderby sortby"},
    {0, "reverse reversed rev strrev"},
    {0, "max fmax maxof maximum"},
    {0, "min fmin minof minimum"},
    {0, "abs fabs labs llabs"},
    {0, "ceil ceiling"},
    {0, "sum accumulate"},
    {0, "substring substr slice"},
    {0, "contains includes containskey has in inarray"},
    {0, "indexof index find strpos strstr"},
    {0, "upper toupper touppercase upcase strtoupper uppercase"},
    {0, "lower tolower tolowercase downcase strtolower lowercase"},
    {0, "replace replaceall gsub strreplace"},
    {0, "join implode mkstring jointostring"},
    {0, "map select arraymap maptoint"},
    {0, "filter where arrayfilter"},
    {0, "reduce fold foldl inject aggregate"},
    {0, "format sprintf"},
    {0, "random rand randint"},
    {0, "dict dictionary hashmap treemap unorderedmap defaultdict"},
    {0, "set hashset treeset unorderedset"},
    {0, "list arraylist vector vec linkedlist array"},
    {0, "queue deque arraydeque"},
    {0, "priorityqueue heappush heapify binaryheap"},
    {0, "fill memset"},
    {0, "/ // div"},
    {0, "% mod"},
    {0, "== equals strcmp"},
};

static void *list_synonyms(G_GNUC_UNUSED void *unused) {
    GHashTable *table = g_hash_table_new(NULL, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(synonyms); i++) {
        g_auto(GStrv) names = g_strsplit(synonyms[i].names, " ", 0);
        uint32_t label = synonyms[i].label ? synonyms[i].label : label_of(*names, strlen(*names));
        for (char **name = names; *name; name++)
            g_hash_table_insert(table, GUINT_TO_POINTER(label_of(*name, strlen(*name))),
                                GUINT_TO_POINTER(label));
    }
    return table;
}

struct spellings {
    GHashTable *synonyms;
    GHashTable *plain;  /* From a name's label to that in lower case, where the two differ. */
    GHashTable *values; /* From a number's label to its place in `numbers`, plus one. */
    LIST(double) numbers;
};

static void note_name(spellings *s, const char *text, size_t length) {
    char plain[LONGEST_NAME];
    size_t count = 0;
    for (size_t i = 0; i < MIN(length, LONGEST_NAME); i++)
        if (text[i] != '_') plain[count++] = (char)(text[i] | (g_ascii_isupper(text[i]) ? ' ' : 0));
    if (count != length || memcmp(plain, text, length) != 0)
        g_hash_table_insert(s->plain, GUINT_TO_POINTER(label_of(text, length)),
                            GUINT_TO_POINTER(label_of(plain, count)));
}

static void note_number(spellings *s, const char *text, size_t length) {
    double value = *list_push(&s->numbers) = number_value(text, length);
    g_hash_table_insert(s->values, GUINT_TO_POINTER(number_label(value)),
                        GSIZE_TO_POINTER(s->numbers.count));
}

spellings *spellings_new(const program *p) {
    static GOnce once = G_ONCE_INIT;
    spellings *s = g_new0(spellings, 1);
    s->synonyms = g_once(&once, list_synonyms, NULL);
    s->plain = g_hash_table_new(NULL, NULL);
    s->values = g_hash_table_new(NULL, NULL);
    for (size_t f = 0; f < p->submission->file_count; f++) {
        const char *text = p->submission->files[f].text;
        for (uint32_t i = p->file_tokens[f]; i < p->file_tokens[f + 1]; i++) {
            const program_token *t = &p->tokens.at[i];
            /* A macro's expansion has no text of its own, but the directive that defines it has. */
            if (t->end - t->start < 2 || t->kind == TOKEN_COMMENT) continue;
            if (g_ascii_isdigit(text[t->start]) || t->kind == TOKEN_NUMBER) {
                note_number(s, text + t->start, t->end - t->start);
            } else if (t->kind == TOKEN_NAME) {
                note_name(s, text + t->start, t->end - t->start);
            }
        }
    }
    return s;
}

void spellings_free(spellings *s) {
    g_hash_table_unref(s->plain);
    g_hash_table_unref(s->values);
    g_free(s->numbers.at);
    g_free(s);
}

static uint32_t look_up(GHashTable *table, uint32_t label) {
    return GPOINTER_TO_UINT(g_hash_table_lookup(table, GUINT_TO_POINTER(label)));
}

uint32_t spelling_of(const spellings *s, uint32_t label) {
    uint32_t plain = look_up(s->plain, label), same = look_up(s->synonyms, plain ? plain : label);
    return same ? same : plain ? plain : label;
}

static double apply(uint32_t op, double a, double b) {
    switch (op) {
    case '+': return a + b;
    case '-': return a - b;
    case '*': return a * b;
    case LABEL2('<', '<'): return b >= 0 && b < 128 ? ldexp(a, (int)b) : NAN;
    case CALL_POWER: return b >= 0 && b < 128 && b == floor(b) ? __builtin_powi(a, (int)b) : NAN;
    default: return NAN;
    }
}

/* Not a number unless the node is a constant. */
static double evaluate(const spellings *s, const node *n) {
    if (n->kind == NODE_NUMBER) {
        if (n->label >= '0' && n->label <= '9') return n->label - '0';
        uint32_t place = look_up(s->values, n->label);
        return place ? s->numbers.at[place - 1] : NAN;
    }
    if (!n->child || (n->kind != NODE_UNARY && n->kind != NODE_BINARY && n->kind != NODE_CALL))
        return NAN;
    double value = evaluate(s, n->child);
    if (isnan(value) || n->kind == NODE_UNARY) return n->label == '-' ? -value : NAN;
    uint32_t op = spelling_of(s, n->label);
    if (!n->child->next) return op == CALL_CONVERTS ? value : NAN;
    for (const node *c = n->child->next; c; c = c->next) value = apply(op, value, evaluate(s, c));
    return value;
}

bool constant_value(double *out, const spellings *s, const node *n) {
    *out = node_fits(n, LARGEST_FORMULA) ? evaluate(s, n) : NAN;
    return isfinite(*out);
}
