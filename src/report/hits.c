#include "base/escape.h"
#include "report/json_parts.h"

#include <akin/index.h>
#include <string.h>

enum { SHOWN_LINES = 12, SHOWN_COLUMNS = 160 };

/* Appends the line that starts at `at`, cut if it is long. Returns the start of the next. */
static const char *append_line(GString *out, const char *before, const char *at) {
    const char *end = at + strcspn(at, "\n");
    g_string_append(out, before);
    for (size_t columns = 0; at < end && columns < SHOWN_COLUMNS;) {
        if (*at != '\t') {
            columns += escape_character(out, &at);
            continue;
        }
        g_string_append(out, "    ");
        columns += 4;
        at++;
    }
    g_string_append(out, at < end ? "...\n" : "\n");
    return end + (*end == '\n');
}

static void append_hit(GString *out, const akin_hit *hit, bool with_code) {
    g_string_append_printf(out, "  %.2f  ", hit->score);
    escape_name(out, hit->name);
    g_string_append_printf(out, " (%s)\n", hit->language->title);
    const char *facts[][2] = {{"        ", hit->title ? hit->title : hit->text},
                              {"        Link: ", hit->url},
                              {"        Author: ", hit->author},
                              {"        Licence: ", hit->licence}};
    for (size_t i = 0; i < G_N_ELEMENTS(facts); i++)
        if (facts[i][1]) append_line(out, facts[i][0], facts[i][1]);
    if (!with_code) return;
    const char *at = hit->code;
    for (int line = 0; *at && line < SHOWN_LINES; line++) at = append_line(out, "        | ", at);
    g_string_append(out, *at ? "        | ...\n\n" : "\n");
}

static json_t *hits_json(const akin_hits *hits) {
    json_t *list = json_array();
    for (const akin_hit *h = hits->at; h < hits->at + hits->count; h++)
        json_array_append_new(list, json_pack("{so so ss ss* ss* ss* ss* ss* ss* ss}", "name",
                                              name_json(h->name), "score", score_json(h->score),
                                              "lang", h->language->name, "title", h->title, "text",
                                              h->text, "tags", h->tags, "url", h->url, "author",
                                              h->author, "licence", h->licence, "code", h->code));
    return list;
}

static void append_cell(GString *out, const char *text) {
    g_string_append_c(out, '\t');
    escape_name(out, text ? text : "");
}

void akin_hits_write(const akin_hits *hits, const char *asked, FILE *stream, akin_format format) {
    g_autoptr(GString) out = g_string_new(NULL);
    if (format == AKIN_FORMAT_JSON) {
        append_json(out, json_pack("{so so}", "query", name_json(asked), "hits", hits_json(hits)));
        g_string_append_c(out, '\n');
    } else if (format == AKIN_FORMAT_TSV) {
        for (const akin_hit *h = hits->at; h < hits->at + hits->count; h++) {
            escape_name(out, asked);
            append_cell(out, h->name);
            g_string_append_printf(out, "\t%.6f\n", h->score);
        }
    } else {
        append_line(out, "", asked);
        g_string_append(out, hits->count ? "\n" : "  Nothing was found.\n\n");
        for (size_t i = 0; i < hits->count; i++) append_hit(out, &hits->at[i], true);
    }
    fputs(out->str, stream);
}

void akin_description_write(const akin_description *description, const char *asked, FILE *stream,
                            akin_format format) {
    g_autoptr(GString) out = g_string_new(NULL);
    g_autofree char *tags = g_strjoinv(" ", description->tags);
    const akin_hits *grounds = description->grounds;
    if (format == AKIN_FORMAT_JSON) {
        append_json(out, json_pack("{so ss? ss so}", "query", name_json(asked), "summary",
                                   description->summary, "tags", tags, "hits", hits_json(grounds)));
    } else if (format == AKIN_FORMAT_TSV) {
        escape_name(out, asked);
        append_cell(out, description->summary);
        append_cell(out, tags);
        for (size_t i = 0; i < grounds->count; i++) append_cell(out, grounds->at[i].name);
    } else {
        append_line(out, "", asked);
        append_line(out, "  ",
                    description->summary ? description->summary
                                         : "No described entry in the index is close to this.");
        if (*tags) append_line(out, "  Tags: ", tags);
        if (grounds->count) g_string_append(out, "\n  This rests on:\n");
        for (size_t i = 0; i < grounds->count; i++) append_hit(out, &grounds->at[i], false);
    }
    fprintf(stream, "%s\n", out->str);
}
