#include "terminal.h"
#include "verbs.h"

int methods_verb(G_GNUC_UNUSED const settings *s) {
    printf("%-12s %-9s %s\n", "Name", "Question", "Summary");
    const akin_method *method;
    for (size_t i = 0; (method = akin_method_at(i)); i++) {
        printf("%-12s %-9s %s", method->name,
               method->question == AKIN_WAS_IT_COPIED ? "copied" : "same", method->summary);
        for (const char *const *variant = method->variants; variant && *variant; variant++)
            printf("%s%s", variant == method->variants ? " Variants: " : ", ", *variant);
        putchar('\n');
    }
    return finish_printing();
}
