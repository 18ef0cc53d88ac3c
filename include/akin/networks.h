/* Trains OneSpace and its baselines, and maps vectors. docs/research.md describes that, and akin.h
 * has the conventions. */
#ifndef AKIN_NETWORKS_H
#define AKIN_NETWORKS_H

#include <akin/train.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum {
    AKIN_SPACES_SHARED = 0, /* All languages' tokens lie in one space. */
    AKIN_SPACES_SEPARATE,   /* Each has its own, and the network must align them. */
    AKIN_SPACES_ROTATED,    /* The same, but they are first turned to fit each other. */
} akin_spaces;

/* All zeros are the defaults. */
typedef struct {
    /* API documentation, each "PATH" or "LANGUAGE=PATH". The list ends with NULL, or is NULL. */
    const char *const *documentation;
    const char *vectors; /* A word2vec file or a model of onespace's, in place of new vectors. */
    akin_spaces spaces;
    unsigned ratio; /* Of false pairs to true ones. */
    double rate;    /* Of learning. */
} akin_network_training;

/* Trains `options->method`, from `options->model` if that is not NULL. Submissions do the same as
 * akin_trainer_add says. `out` and `labels` may be NULL. An error leaves the output as it was. */
akin_status akin_train_network(akin_intake *out, const akin_collection *collection,
                               const akin_labels *labels, const akin_training *training,
                               const akin_network_training *how, const akin_options *options,
                               akin_error *err);

/* Writes word vectors for word2vec, as text if the output ends in .txt or .vec, and counts them.
 * With no collection they are `how->vectors`, or else those that akin ships. */
akin_status akin_train_vectors(size_t *words, const akin_collection *collection,
                               const akin_training *training, const akin_network_training *how,
                               const akin_options *options, akin_error *err);

typedef struct {
    bool of_tokens;  /* Or else of programs. */
    bool by_problem; /* The colours; or else by language. */
} akin_map;

/* Draws a t-SNE map of the method's vectors as an SVG image. */
akin_status akin_map_draw(const akin_collection *collection, const akin_map *map, FILE *stream,
                          const akin_options *options, akin_error *err);

#ifdef __cplusplus
}
#endif

#endif
