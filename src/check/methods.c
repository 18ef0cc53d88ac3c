/* The table of methods. */
#include "check/method.h"

/* For each question, the first is the default. */
static const method *const methods[] = {&copied_method, &same_method};

const akin_method *akin_method_at(size_t index) {
    return index < G_N_ELEMENTS(methods) ? &methods[index]->about : NULL;
}

const method *method_for(const akin_options *options) {
    for (size_t i = 0; i < G_N_ELEMENTS(methods); i++) {
        const method *m = methods[i];
        if (m->about.question == options->question &&
            (!options->method || g_ascii_strcasecmp(m->about.name, options->method) == 0))
            return m == &copied_method && options->cross_language ? &translated_method : m;
    }
    return NULL;
}
