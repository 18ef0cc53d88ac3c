/* One function as a program of its own, which is how the model was trained to see it. */
#pragma once
#include "compare/meaning/bag.h"
#include "syntax/functions.h"

/* The features of the function's normal form and of its words, without its doc comment. The tree is
 * left as it is. g_free releases the result. */
bag *bag_of_function(const akin_file *file, const syntax *read, const function_span *span);
