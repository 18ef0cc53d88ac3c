/* Some platforms know a student only by name, which someone in another download may bear too. */
#pragma once
#include "input/draft.h"

/* Decides who is the same student in several downloads. The owners are sorted. */
void namesakes_tell_apart(draft *d);
