#pragma once
#include "option.h"
#include "verbs.h"

/* What may be typed as an option's value or as an operand. */
typedef struct {
    enum { ANY_TEXT, FILES, FOLDERS, WORDS } kind;
    const char *words; /* Parted by spaces. */
} values;

values values_of_option(const verb *v, const option_row *o);
values values_of_first_operand(const verb *v);

/* The verb's options, then NULL. The caller frees the list. */
const option_row **options_of(const verb *v);
/* "-o" and "--output", or one of them. The caller frees them. */
GStrv spellings_of(const option_row *o);

/* Each appends what its page says of one verb. */
void describe_for_man(GString *out, const verb *v);
void describe_for_bash(GString *out, const verb *v);
void describe_for_zsh(GString *out, const verb *v);
void describe_for_fish(GString *out, const verb *v);
