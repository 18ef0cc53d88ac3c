/* The key of --anonymise. Without that option, each call does nothing and succeeds. They print the
 * error when they return false. */
#pragma once
#include "options.h"
#include "output.h"

#include <akin/anonymise.h>

typedef struct {
    char *path;
    output output; /* The caller makes sure that it spares the inputs. */
    akin_key *key;
} key_file;

bool key_prepare(key_file *k, const settings *s);
bool key_write(key_file *k);
void key_clear(key_file *k);
