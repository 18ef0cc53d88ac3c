/* The private folder of one run's shards. */
#pragma once
#include <stdbool.h>
#include <stdint.h>

typedef struct {
    char *path;
    uint32_t choice; /* How many runs of the same name were going when this one began. */
    int lock;        /* A descriptor, or -1. */
    bool is_open;
} shard_folder;

/* Touches nothing on disk. */
shard_folder folder_name(const char *parent, const char *run);
bool folder_exists(const shard_folder *f);
/* Makes and locks it, and deletes those that other runs left a week ago. False sets errno. */
bool folder_open(shard_folder *f);
/* Uses the folder that another process of the team has opened. */
void folder_follow(shard_folder *f, uint32_t choice);
/* An empty folder is always deleted. */
void folder_close(shard_folder *f, bool deletes);
