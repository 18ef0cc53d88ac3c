/* The XML of PMD's CPD 7. */
#include "base/escape.h"
#include "report/findings/listing.h"
#include "shards/paging.h"

#include <string.h>

/* Leaves out the controls that XML 1.0 allows too, since they could act on a terminal. */
static void write_text(GString *out, const char *at, const char *end) {
    for (; at < end; at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char(at);
        bool is_allowed = c == '\t' || c == '\n' || !(g_unichar_iscntrl(c) || (c | 1) == 0xFFFF);
        if (c == '>' && strcmp(out->str + out->len - 2, "]]") == 0)
            g_string_append(out, "]]><![CDATA[");
        g_string_append_unichar(out, is_allowed ? c : 0xFFFD);
    }
}

static void write_attribute(GString *out, const char *name, const char *value) {
    g_autoptr(GString) visible = g_string_new(NULL);
    escape_text(visible, value);
    g_autofree char *escaped = g_markup_escape_text(visible->str, -1);
    g_string_append_printf(out, " %s=\"", name);
    write_text(out, escaped, escaped + strlen(escaped));
    g_string_append_c(out, '"');
}

static void write_duplication(listing *l, const akin_clone_class *class) {
    GString *out = l->report.out;
    const akin_region *first = &class->clones->region;
    g_string_append_printf(out, "  <duplication lines=\"%u\" tokens=\"%u\">\n", lines_of(first),
                           class->clones->tokens);
    for (const akin_clone *c = class->clones; c < class->clones + class->clone_count; c++) {
        write_attribute(g_string_append(out, "    <file"), "path", listing_path(l, c->region.file));
        g_string_append_printf(out,
                               " line=\"%u\" endline=\"%u\" column=\"%u\" endcolumn=\"%u\""
                               " begintoken=\"%u\" endtoken=\"%u\"/>\n",
                               c->region.first_line, c->region.last_line, c->region.first_column,
                               c->region.last_column + 1, c->first_token,
                               c->first_token + c->tokens - 1);
    }
    g_string_append(out, "    <codefragment><![CDATA[");
    paging_touch(first->file->text + first->start, first->end - first->start);
    write_text(out, first->file->text + first->start, first->file->text + first->end);
    g_string_append(out, "]]></codefragment>\n  </duplication>\n");
    report_drain(&l->report);
}

void list_cpd(listing *l) {
    GString *out = l->report.out;
    g_string_append(out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                         "<pmd-cpd xmlns=\"https://pmd-code.org/schema/cpd-report\""
                         " version=\"1.0.0\" timestamp=\"" NO_TIME "\"");
    g_string_append_printf(out, " pmdVersion=\"akin %s\">\n", akin_version());
    for (size_t i = 0; i < l->found->file_count; i++) {
        const akin_file_measures *m = &l->found->files[i];
        write_attribute(g_string_append(out, "  <file"), "path", listing_path(l, m->file));
        g_string_append_printf(out, " totalNumberOfTokens=\"%u\"/>\n", m->tokens);
        report_drain(&l->report);
    }
    for (size_t i = 0; i < listing_count(l); i++)
        if (l->review->notes[i].drift != AKIN_DRIFT_APART)
            write_duplication(l, &l->found->classes[i]);
    g_string_append(out, "</pmd-cpd>\n");
}
