/* Each verb has a file of its own, and returns the exit status. */
#pragma once
#include "options.h"

/* A NULL name ends them. */
extern const verb verbs[];

/* `arguments` starts at the verb's name. `team` may be NULL, and `jobs` is the default of --jobs.
 */
int verb_run(const verb *v, char **arguments, const akin_team *team, unsigned jobs);

int moss_verb(char **arguments);

int check_verb(const settings *s);
int clones_verb(const settings *s);
int compare_verb(const settings *s);
int describe_verb(const settings *s);
int eval_verb(const settings *s);
int index_verb(const settings *s);
int label_verb(const settings *s);
int languages_verb(const settings *s);
int methods_verb(const settings *s);
int search_verb(const settings *s);
int train_verb(const settings *s);
