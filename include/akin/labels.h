/* Files of pairs: on each line two names and perhaps a label, 1 or 0, parted by tabs, commas or
 * semicolons. A name is relative to an input's folder, or is a submission's whole name. */
#ifndef AKIN_LABELS_H
#define AKIN_LABELS_H

#include <akin/collection.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
    const akin_labelled_pair *pairs; /* Each once, with a < b; ordered by a, then b. */
    size_t count;
} akin_labels;

akin_status akin_pair_file_read(akin_pair_file **out, const char *path, akin_error *err);
void akin_pair_file_free(akin_pair_file *file);

/* Finds the file's pairs in a collection. An unknown name is an error that names its line. So is a
 * missing label if `labelled`; if not, every label is false. */
akin_status akin_labels_find(akin_labels **out, const akin_pair_file *file,
                             const akin_collection *collection, bool labelled, akin_error *err);
void akin_labels_free(akin_labels *labels);

#ifdef __cplusplus
}
#endif

#endif
