#include "compare/meaning/kinship.h"

#include "base/order.h"

enum { SAMPLE = 512, FEWEST = 4 };

static int by_cosine(const void *a, const void *b) {
    return ORDER(*(const float *)a, *(const float *)b);
}

static void find_median(void *context, G_GNUC_UNUSED void *scratch, G_GNUC_UNUSED size_t index,
                        shard *out) {
    const space *points = context;
    size_t n = points->count;
    float sample[SAMPLE];
    for (size_t i = 0; i < SAMPLE; i++) {
        uint32_t a = mix(i, 1) % n;
        sample[i] = space_cosine(points, a, (a + 1 + mix(i, 2) / n % (n - 1)) % n);
    }
    qsort(sample, SAMPLE, sizeof *sample, by_cosine);
    shard_summarise(out, g_memdup2(&sample[SAMPLE / 2], sizeof *sample), sizeof *sample);
}

/* Goes by the median cosine of pairs picked by chance. That is about 0.04 among strangers, and 0.1
 * to 0.4 among files that share a project's words. Past that, they are all solutions to one task.
 */
float kinship_in(const space *points, const akin_options *options) {
    size_t n = points->count;
    if (n <= FEWEST) return 0;
    stage_plan plan = {.count = 1, .context = (void *)points, .each = find_median};
    g_autofree float *median = table_from(stage_run(&plan, options));
    float trust = (float)(n - FEWEST) / (float)(n - 1);
    return median ? trust * MAX(MIN(*median - 0.06F, 0.55F - *median), 0) : 0;
}
