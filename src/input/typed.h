/* What a student typed into a platform's text box arrives as HTML. */
#pragma once
#include <glib.h>

/* Replaces a decoded page, or a receipt with markup in it, by the text that was typed. */
void typed_text_convert(GString *text);

#define TYPED_REASON "typed text that shows no programming language"
