/* What a student typed into a platform's text box arrives as HTML. */
#pragma once
#include <glib.h>
#include <stdbool.h>

/* Whether a receipt of Blackboard holds any. */
bool typed_is_in_receipt(const GString *receipt);
/* Replaces a decoded page, or such a receipt, by the text that was typed. */
void typed_text_convert(GString *text);

#define TYPED_REASON "typed text that shows no programming language"
