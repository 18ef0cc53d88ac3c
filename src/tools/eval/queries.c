#include "tools/eval/queries.h"

#include <math.h>

enum { DEPTH = 10 };

static double gain_at(uint32_t rank) { return rank <= DEPTH ? 1 / log2(rank + 1) : 0; }

static void rank_the_tied(query *q) {
    q->ranked += q->tied_false;
    if (q->tied_true && !q->hits) q->first_hit = q->ranked + 1;
    q->hits += q->tied_true;
    for (; q->tied_true; q->tied_true--) q->gain += gain_at(++q->ranked);
    q->tied_false = 0;
}

void query_add(query *q, float score, bool is_true) {
    if (score != q->score) rank_the_tied(q);
    q->score = score;
    q->tied_true += is_true;
    q->tied_false += !is_true;
}

void queries_finish(query *queries, size_t count, akin_evaluation *out) {
    for (query *q = queries; q < queries + count; q++) {
        rank_the_tied(q);
        if (!q->hits) continue;
        double ideal = 0;
        for (uint32_t rank = 1; rank <= q->hits && rank <= DEPTH; rank++) ideal += gain_at(rank);
        out->queries++;
        out->mrr += 1.0 / q->first_hit;
        out->top1 += q->first_hit == 1;
        out->ndcg10 += q->gain / ideal;
    }
    if (!out->queries) return;
    out->mrr /= (double)out->queries;
    out->top1 /= (double)out->queries;
    out->ndcg10 /= (double)out->queries;
}
