#include "terminal.h"
#include "verbs.h"

#define ROW "%-12s %-14s %-7s %-12s"

int languages_verb(G_GNUC_UNUSED const settings *s) {
    printf(ROW " Extensions\n", "Name", "Language", "Read as", "Family");
    const akin_language *language;
    for (size_t i = 0; (language = akin_language_at(i)); i++) {
        printf(ROW, language->name, language->title, language->parsed ? "tree" : "tokens",
               language->family);
        for (const char *const *extension = language->extensions; *extension; extension++)
            printf(" .%s", *extension);
        putchar('\n');
    }
    return finish_printing();
}
