#include "meaning/kinship.h"

#include <stdlib.h>

static int by_score(const void *a, const void *b) {
    float x = ((const set_pair *)a)->score, y = ((const set_pair *)b)->score;
    return (x > y) - (x < y);
}

/* Goes by the median cosine of pairs picked by chance. That is about 0.04 among strangers, and 0.1
 * to 0.4 among files that share a project's words. Past that, they are all solutions to one task.
 */
float kinship_in(const space *points, const akin_options *options) {
    enum { SAMPLE = 512, FEWEST = 4 };
    size_t n = points->count;
    if (n <= FEWEST) return 0;
    set_pair sample[SAMPLE];
    for (size_t i = 0; i < SAMPLE; i++) {
        uint32_t a = mix(i, 1) % n;
        sample[i] = (set_pair){a, (a + 1 + mix(i, 2) / n % (n - 1)) % n, 0};
    }
    space_measure(points, sample, SAMPLE, options);
    qsort(sample, SAMPLE, sizeof *sample, by_score);
    float median = sample[SAMPLE / 2].score, trust = (float)(n - FEWEST) / (float)(n - 1);
    return trust * MAX(MIN(median - 0.06F, 0.55F - median), 0);
}
