/* For removing near-duplicates: each member to keep, and then those to drop in its favour. */
#include "report/groups.h"

#include "base/escape.h"
#include "decide/check/keeping.h"
#include "report/formats.h"
#include "report/words.h"

void write_member(report *r, const GString *name, const GString *kept, float score) {
    uint32_t millionths = millionths_of(score);
    g_string_append_printf(r->out, "%s\t%s\t%s\t%s\n", name->str, name == kept ? "keep" : "drop",
                           kept->str, spell_score(millionths).text);
    report_drain(r);
}

void write_groups_to_thin(report *r) {
    dropping_list all = find_droppings(r->result);
    g_autoptr(GString) kept = g_string_new(NULL), name = g_string_new(NULL);
    for (size_t i = 0; i < all.count; i++) {
        if (!i || all.at[i].kept != all.at[i - 1].kept) {
            escape_name(g_string_truncate(kept, 0), r->submissions[all.at[i].kept].name);
            write_member(r, kept, kept, 1);
        }
        escape_name(g_string_truncate(name, 0), r->submissions[all.at[i].dropped].name);
        write_member(r, name, kept, all.at[i].score);
    }
    g_free(all.at);
}
