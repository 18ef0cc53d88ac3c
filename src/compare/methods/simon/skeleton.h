/* A snippet without its own names, its layout and its literals, for finding it in an oracle. */
#pragma once
#include "syntax/syntax.h"

typedef LIST(uint32_t) label_list;

typedef struct {
    label_list tokens; /* Keywords, symbols, types, members and calls; the rest by kind. */
    label_list tree;   /* Its nodes, parents first. Empty if the language has no grammar. */
    uint64_t spelling; /* A hash of its tokens as they are. */
} skeleton;

skeleton skeleton_of(const akin_language *about, const syntax *parsed);
void skeleton_clear(skeleton *o);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(skeleton, skeleton_clear)

/* From 0 to 1: how well the tokens align or the trees do, whichever is better. The other
 * counts a little, to settle ties. */
float compare_skeletons(const skeleton *a, const skeleton *b);
