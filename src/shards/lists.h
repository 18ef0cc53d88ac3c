#pragma once
#include "base/list.h"
#include "shards/stage.h"

/* Adds one part of every task of a stage to a LIST. */
#define list_append_parts(list, s, index)                                                          \
    do {                                                                                           \
        g_auto(part_reader) reader_ = {0};                                                         \
        for (size_t task_ = 0; task_ < stage_count(s); task_++) {                                  \
            shard_part read_ = stage_read(&reader_, s, task_, index);                              \
            list_append(list, read_.at, read_.size / sizeof *(list)->at);                          \
        }                                                                                          \
    } while (0)
