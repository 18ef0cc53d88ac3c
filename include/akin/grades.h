/* People's grades of pairs, and the local site that collects them. docs/research.md describes both,
 * and akin.h has the conventions. */
#ifndef AKIN_GRADES_H
#define AKIN_GRADES_H

#include <akin/labels.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct akin_grades akin_grades;

/* With `to_add`, the file is made if it is missing, and nobody else can add to it until it is
 * freed. AKIN_EINVAL if it is damaged, of another kind or from a newer akin; it is then left as it
 * is. */
akin_status akin_grades_open(akin_grades **out, const char *path, bool to_add, akin_error *err);
void akin_grades_free(akin_grades *grades);

/* Writes, for people, how far each rater is trusted and how well they agree. */
void akin_grades_describe(const akin_grades *grades, FILE *stream);

typedef struct {
    size_t similar, different;
    size_t contradicting; /* Similar, but left out for training. */
} akin_label_counts;

/* Writes a file of pairs with the labels on which the trusted raters agree, and flushes `stream`.
 * `for_training` leaves out similar pairs that would connect two different programs. AKIN_EEMPTY if
 * there is no label. */
akin_status akin_grades_write_labels(akin_label_counts *out, const akin_grades *grades,
                                     FILE *stream, bool for_training, akin_error *err);

/* All zeros are the defaults. */
typedef struct {
    const akin_labels *pairs; /* Those to grade. NULL for a sample across akin's scores, */
    size_t sample;            /* of at most so many; 0 for 100. */
    const akin_labels *trust; /* Pairs whose labels are known; or NULL. */
    uint16_t port;            /* 0 for any that is free. */
} akin_site_options;

typedef struct akin_site akin_site;

/* Serves the site on 127.0.0.1 from a thread of its own, until it is freed. Until then it borrows
 * `collection`, and `grades` is its alone. `scoring` says how a sample is scored. */
akin_status akin_site_start(akin_site **out, akin_grades *grades, const akin_collection *collection,
                            const akin_site_options *options, const akin_options *scoring,
                            akin_error *err);
void akin_site_free(akin_site *site);
/* Holds a secret: whoever has it can read the pairs and grade them. */
const char *akin_site_address(const akin_site *site);
/* How many pairs each rater is shown, trust questions included. */
size_t akin_site_questions(const akin_site *site);

#ifdef __cplusplus
}
#endif

#endif
