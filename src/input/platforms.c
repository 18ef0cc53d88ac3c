/* The platforms that say who handed in what in the names of the files. The end of such a name is
 * the student's to choose, so each pattern takes the first place where it fits. */
#include "input/platforms.h"

#include "input/foreign.h"
#include "input/names.h"
#include "input/timestamp.h"
#include "input/tree.h"
#include "input/typed.h"

#include <string.h>

static GRegex *compile(const platform *p) {
    return g_regex_new(p->pattern, G_REGEX_RAW | G_REGEX_DOTALL | G_REGEX_DUPNAMES, 0, NULL);
}

/* NULL if the group took no part. The caller frees it. */
static char *group_of(const GMatchInfo *match, const char *name) {
    char *text = g_match_info_fetch_named(match, name);
    if (text && !*text) g_clear_pointer(&text, g_free);
    return text;
}

/* One student's odd name for a file must not decide it. */
static bool most_names_fit(entry *folder, const platform *p, bool insists) {
    g_autoptr(GRegex) regex = NULL;
    size_t fitting = 0, others = 0;
    for (size_t i = 0; i < entry_child_count(folder); i++) {
        const entry *e = folder->children->pdata[i];
        if (*e->name == '.' || !strstr(e->name, p->sign)) continue;
        if (!regex) regex = compile(p);
        fitting += g_regex_match(regex, e->name, 0, NULL);
    }
    for (size_t i = 0; fitting && i < entry_child_count(folder); i++) {
        const entry *e = folder->children->pdata[i];
        bool is_work = e->kind == ENTRY_FOLDER || names_code(e->name);
        others += is_work && !foreign_by_name(e, 0) && !g_regex_match(regex, e->name, 0, NULL);
    }
    return fitting && (insists || fitting >= others);
}

/* Ordinary files have names like Canvas's, such as lab_2_2024_final.py. But on Canvas no two have
 * one number, and the names differ as the ids do. */
static bool canvas_holds(entry *folder, const platform *p, bool insists) {
    if (!most_names_fit(folder, p, insists)) return false;
    if (insists) return true;
    g_autoptr(GRegex) regex = compile(p);
    const char *groups[] = {"name", "id", "number"};
    GHashTable *seen[3];
    size_t found[3] = {0}, distinct[3];
    for (size_t g = 0; g < 3; g++)
        seen[g] = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (size_t i = 0; i < entry_child_count(folder); i++) {
        const entry *e = folder->children->pdata[i];
        g_autoptr(GMatchInfo) match = NULL;
        bool fits = *e->name != '.' && g_regex_match(regex, e->name, 0, &match);
        for (size_t g = 0; fits && g < 3; g++) {
            char *text = group_of(match, groups[g]);
            if (text) g_hash_table_add(seen[g], text);
            found[g] += text != NULL;
        }
    }
    for (size_t g = 0; g < 3; g++) {
        distinct[g] = g_hash_table_size(seen[g]);
        g_hash_table_unref(seen[g]);
    }
    return distinct[2] == found[2] && distinct[1] >= 2 &&
           (!distinct[0] || (2 * distinct[0] >= distinct[1] && distinct[0] <= distinct[1]));
}

static const char *keep_group(draft *d, const GMatchInfo *match, const char *name) {
    g_autofree char *text = group_of(match, name);
    return draft_keep(d, text);
}

static upload upload_of(draft *d, entry *e, const GMatchInfo *match) {
    g_autofree char *file = group_of(match, "file"), *time = group_of(match, "time");
    upload u = {.entry = e,
                .path = e->path,
                .id = keep_group(d, match, "id"),
                .name = keep_group(d, match, "name"),
                .time = timestamp_keep(d, time, DAY_ORDER_UNKNOWN)};
    if (!u.id) u.id = u.name;
    u.student = u.id;
    if (keep_group(d, match, "late")) u.label = "late";
    if (keep_group(d, match, "link")) u.refusal = "a link, not a file";
    e->is_typed = keep_group(d, match, "typed") != NULL;
    if (file) e->name += strlen(e->name) - strlen(file);
    return u;
}

static void claim_by_names(layout *l, entry *folder, const platform *p) {
    g_autoptr(GRegex) regex = compile(p);
    g_autoptr(GPtrArray) contents = layout_contents(l, folder);
    upload_list uploads = {0};
    for (guint i = 0; i < contents->len; i++) {
        entry *e = contents->pdata[i];
        g_autoptr(GMatchInfo) match = NULL;
        if (g_regex_match(regex, e->name, 0, &match))
            *list_push(&uploads) = upload_of(l->draft, e, match);
        else if (g_str_equal(e->name, "index.html"))
            draft_skip(l->draft, e->path, LIST_REASON);
        else
            layout_claim_plain(l, e);
    }
    if (p->complete && uploads.count) p->complete(l, &uploads);
    uploads_claim(l, &uploads);
}

/* Moodle's number is drawn anew for each assignment. */
static void complete_moodle(G_GNUC_UNUSED layout *l, upload_list *uploads) {
    for (size_t i = 0; i < uploads->count; i++) uploads->at[i].student = uploads->at[i].name;
}

/* Cuts from every id the start that all share, up to its last `separator`. */
static void cut_common_start(upload_list *uploads, char separator) {
    const char *first = uploads->at->id;
    size_t length = strlen(first) - 1;
    for (size_t i = 1; i < uploads->count; i++) {
        const char *id = uploads->at[i].id;
        size_t same = 0;
        while (same < length && id[same] == first[same] && id[same + 1]) same++;
        length = same;
    }
    while (length && first[length - 1] != separator) length--;
    for (size_t i = 0; i < uploads->count; i++)
        uploads->at[i].student = uploads->at[i].id += length;
}

/* A receipt starts "Name: FULL NAME (USER)", in any language. */
static const char *name_on_receipt(draft *d, const GString *receipt) {
    g_autofree char *line = g_strndup(receipt->str, strcspn(receipt->str, "\n"));
    char *colon = strchr(line, ':'), *bracket = strrchr(line, '(');
    if (!colon || bracket < colon) return NULL;
    *bracket = '\0';
    return *g_strstrip(colon + 1) ? draft_keep(d, colon + 1) : NULL;
}

/* So far an id is "TASK_USER", and either may hold underscores. */
static void complete_blackboard(layout *l, upload_list *uploads) {
    cut_common_start(uploads, '_');
    g_autoptr(GPtrArray) receipts = g_ptr_array_new();
    for (upload *u = uploads->at; u < uploads->at + uploads->count; u++) {
        if (entry_is_upload(u->entry)) continue;
        u->refusal = LIST_REASON;
        g_ptr_array_add(receipts, u->entry);
    }
    g_autoptr(GPtrArray) texts =
        tree_texts((entry **)receipts->pdata, receipts->len, l->draft->options);
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0, next = 0; i < uploads->count; i++) {
        const GString *text = uploads->at[i].refusal ? texts->pdata[next++] : NULL;
        const char *name = text ? name_on_receipt(l->draft, text) : NULL;
        if (name) g_hash_table_insert(names, (char *)uploads->at[i].id, (char *)name);
        if (!text || !typed_is_in_receipt(text)) continue;
        uploads->at[i].refusal = NULL;
        uploads->at[i].entry->is_typed = true;
    }
    for (upload *u = uploads->at; u < uploads->at + uploads->count; u++)
        u->name = g_hash_table_lookup(names, u->id);
}

/* So far an id is two numbers. The one that all share is the assignment's. */
static void complete_brightspace(layout *l, upload_list *uploads) {
    bool share_second = true;
    for (size_t i = 1; i < uploads->count; i++)
        share_second &= g_str_equal(strchr(uploads->at[i].id, '-'), strchr(uploads->at->id, '-'));
    if (!share_second) cut_common_start(uploads, '-');
    for (upload *u = uploads->at; share_second && u < uploads->at + uploads->count; u++)
        u->student = u->id = draft_printf(l->draft, "%.*s", (int)strcspn(u->id, "-"), u->id);
}

/* The "SLUG-" of a folder "SLUG-submissions", or NULL. The caller frees it. */
static char *slug_of(const entry *folder) {
    g_autofree char *name = g_strdup(path_last_part(folder->real_path));
    char *end = g_strrstr(name, "-submissions");
    return end && strchr(".", end[strlen("-submissions")]) ? g_strndup(name, end + 1 - name) : NULL;
}

static bool is_repository(entry *e, const char *slug) {
    if (e->kind != ENTRY_FOLDER || *e->name == '.') return false;
    return slug ? g_str_has_prefix(e->name, slug) && e->name[strlen(slug)]
                : strchr(e->name, '-') != NULL;
}

/* Without the folder's name, it takes clones whose names all start with one word. */
static bool github_holds(entry *folder, G_GNUC_UNUSED const platform *p, bool insists) {
    g_autofree char *slug = slug_of(folder);
    const char *first = NULL;
    size_t repositories = 0;
    for (size_t i = 0; i < entry_child_count(folder); i++) {
        entry *e = folder->children->pdata[i];
        if (!is_repository(e, slug)) continue;
        if (slug || insists) return true;
        if (!first) first = e->name;
        tree_list(e, NULL);
        if (!entry_child(e, ".git") || strncmp(first, e->name, strcspn(first, "-") + 1) != 0)
            return false;
        repositories++;
    }
    return repositories >= 2;
}

static void github_claim(layout *l, entry *folder, G_GNUC_UNUSED const platform *p) {
    g_autofree char *slug = slug_of(folder);
    g_autoptr(GPtrArray) contents = layout_contents(l, folder);
    upload_list uploads = {0};
    for (guint i = 0; i < contents->len; i++) {
        entry *e = contents->pdata[i];
        const char *login = is_repository(e, slug)
                                ? draft_keep(l->draft, e->name + (slug ? strlen(slug) : 0))
                                : NULL;
        if (login)
            *list_push(&uploads) =
                (upload){.entry = e, .path = e->path, .id = login, .student = login};
        else
            layout_claim_plain(l, e);
    }
    if (!slug && uploads.count) cut_common_start(&uploads, '-');
    uploads_claim(l, &uploads);
}

static const platform platforms[] = {
    {"dolos", "the list in info.csv", info_csv_holds, info_csv_claim, NULL, NULL, NULL},
    {"gradescope", "a Gradescope export", gradescope_holds, gradescope_claim, NULL, NULL, NULL},
    {"moodle", "a Moodle download", most_names_fit, claim_by_names, "_assignsubmission_",
     "^(?<name>.+?)(?:_(?<id>\\d+))?_assignsubmission_(?:(?<typed>onlinetext)|[a-z]+)(?:_(?<file>.*"
     "))?$",
     complete_moodle},
    {"blackboard", "a Blackboard download", most_names_fit, claim_by_names, "_attempt_",
     "^(?<id>.+?_.+?)_attempt_(?<time>\\d{4}(?:-\\d\\d){5})(?:_(?<file>.+)|\\.txt)$",
     complete_blackboard},
    {"brightspace", "a Brightspace download", most_names_fit, claim_by_names, " - ",
     "^(?<id>\\d+-\\d+) - (?<name>.+?) ?- (?<time>[^-]*[^-\\d]\\d{4},? [^-]*?)(?: - (?<file>.+))?$",
     complete_brightspace},
    {"canvas", "a Canvas download", canvas_holds, claim_by_names, "_",
     "^(?:(?<late>LATE_)?anon_(?<id>[A-Za-z0-9]{5})|(?<name>.+?)(?<late>_LATE|_late)?_(?<id>\\d+))"
     "_(?:(?<number>\\d{3,})_(?<file>.+)|(?:(?<typed>text)|(?<link>link))\\.html)$",
     NULL},
    {"github", "GitHub Classroom repositories", github_holds, github_claim, NULL, NULL, NULL},
};

const platform *platform_named(const char *name) {
    for (size_t i = 0; i < G_N_ELEMENTS(platforms); i++)
        if (g_ascii_strcasecmp(platforms[i].name, name) == 0) return &platforms[i];
    return NULL;
}

const platform *platform_of(entry *folder, const platform *wanted) {
    for (const platform *p = platforms; p < platforms + G_N_ELEMENTS(platforms); p++)
        if ((!wanted || p == wanted) && p->holds(folder, p, wanted != NULL)) return p;
    return NULL;
}
