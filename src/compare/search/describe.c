/* The nearest described entry says what code does, and those nearly as near vote on its tags. */
#include "base/order.h"
#include "compare/search/hit.h"

#include <string.h>

enum { MOST_GROUNDS = 5, MOST_TAGS = 5 };

#define CLOSE 0.65F
#define NEARLY 0.8F /* Of the best score. */

typedef struct {
    char *tag;
    float weight;
} vote;

static int most_first(const void *left, const void *right) {
    const vote *a = left, *b = right;
    return ORDER(b->weight, a->weight) ?: strcmp(a->tag, b->tag);
}

static char **elect_tags(const akin_hits *grounds) {
    g_autoptr(GHashTable) votes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    for (size_t i = 0; i < grounds->count; i++) {
        g_auto(GStrv) tags = g_strsplit(grounds->at[i].tags ? grounds->at[i].tags : "", " ", 0);
        for (char **tag = tags; *tag; tag++) {
            vote *v = g_hash_table_lookup(votes, *tag);
            if (!v) {
                (v = g_new0(vote, 1))->tag = g_strdup(*tag);
                g_hash_table_insert(votes, v->tag, v);
            }
            v->weight += grounds->at[i].score;
        }
    }
    g_autoptr(GList) ranked = g_list_sort(g_hash_table_get_values(votes), most_first);
    char **elected = g_new0(char *, MOST_TAGS + 1), **next = elected;
    for (const GList *v = ranked; v && next < elected + MOST_TAGS; v = v->next)
        *next++ = g_strdup(((vote *)v->data)->tag);
    return elected;
}

akin_status akin_index_describe(akin_description **out, akin_index *index,
                                const akin_submission *code, const akin_options *options,
                                akin_error *err) {
    *out = NULL;
    akin_hits *hits;
    akin_query query = {.code = code, .described = true, .top = MOST_GROUNDS};
    akin_status status = akin_index_search(&hits, index, &query, options, err);
    if (status) return status;
    float least = options && options->has_threshold ? (float)options->threshold : CLOSE;
    if (hits->count) least = MAX(least, NEARLY * hits->at->score);
    while (hits->count && hits->at[hits->count - 1].score < least)
        hit_clear(&hits->at[--hits->count]);
    *out = g_new0(akin_description, 1);
    if (hits->count) (*out)->summary = hits->at->title ? hits->at->title : hits->at->text;
    (*out)->tags = elect_tags(hits);
    (*out)->grounds = hits;
    return AKIN_OK;
}

void akin_description_free(akin_description *description) {
    if (!description) return;
    g_strfreev(description->tags);
    akin_hits_free(description->grounds);
    g_free(description);
}
