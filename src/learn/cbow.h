/* Word vectors by word2vec's continuous bag of words. */
#pragma once
#include "learn/vectors.h"

enum { CBOW_WIDTH = 100, CBOW_WINDOW = 10, CBOW_LEAST_COUNT = 10 };

/* Learns from texts as `copy_word` reads them. The commonest word comes first. It runs on one
 * thread, so that a seed fixes the result. */
word_vectors cbow(const char *const *texts, size_t count, uint64_t seed,
                  const akin_options *options);
