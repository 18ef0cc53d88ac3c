#include "report/page/identity.h"

#include "base/label.h"
#include "input/person.h"

#include <glib.h>
#include <inttypes.h>
#include <string.h>

identity identity_of(const akin_collection *collection, const akin_submission *s) {
    g_autofree char *person = person_of(collection, s);
    identity it = {.person = g_strconcat(s->is_reference ? "reference: " : "", person, NULL)};
    uint64_t digest = 0;
    for (size_t i = 0; i < s->file_count; i++)
        digest += XXH3_64bits(s->files[i].text, s->files[i].length);
    uint64_t id = XXH3_64bits_withSeed(it.person, strlen(it.person), digest);
    g_snprintf(it.digest, sizeof it.digest, "%016" PRIx64, digest);
    g_snprintf(it.id, sizeof it.id, "%016" PRIx64, id);
    return it;
}
