#include "terminal.h"
#include "verbs.h"

int methods_verb(G_GNUC_UNUSED const settings *s) {
    const akin_method *method;
    for (size_t i = 0; (method = akin_method_at(i)); i++)
        printf("%-12s %s\n", method->name, method->summary);
    return finish_printing();
}
