/* The precision-recall and ROC curves, side by side in one SVG image. */
#include "base/stream.h"
#include "tools/eval/text.h"

#include <math.h>

/* A panel's drawing area is a square of SIDE pixels, with its origin at the lower left. */
enum { SIDE = 320, LEFT = 64, TOP = 44, PANEL_WIDTH = 420, HEIGHT = 450, TICKS = 5 };

#define CURVE_COLOUR "#1f5fa8"
#define VERDICT_COLOUR "#c4480f"

typedef struct {
    double x, y; /* From 0 to 1. */
} spot;

typedef spot projection(const akin_evaluation *e, akin_curve_point point);

static spot precision_by_recall(const akin_evaluation *e, akin_curve_point p) {
    return (spot){(double)p.hits / (double)e->true_pairs, (double)p.hits / (double)p.pairs};
}

static spot hits_by_false_alarms(const akin_evaluation *e, akin_curve_point p) {
    return (spot){(double)(p.pairs - p.hits) / (double)(e->pairs - e->true_pairs),
                  (double)p.hits / (double)e->true_pairs};
}

typedef struct {
    const char *title, *x_title, *y_title;
    double area;
    projection *project;
    bool stepped; /* Precision holds back to the last recall, as in average precision. */
    spot chance_from, chance_to;
} panel;

static void append_spot(GString *out, spot s) {
    g_string_append_printf(out, " %s,%s", with_decimals(s.x * SIDE, 1).text,
                           with_decimals((1 - s.y) * SIDE, 1).text);
}

static void append_axes(GString *out, const panel *p) {
    for (int i = 0; i <= TICKS; i++) {
        int at = i * SIDE / TICKS;
        decimal label = with_decimals((double)i / TICKS, 1);
        g_string_append_printf(out, "<path d='M%d 0V%dM0 %dH%d' stroke='#ddd'/>\n", at, SIDE, at,
                               SIDE);
        g_string_append_printf(out, "<text x='%d' y='%d'>%s</text>\n", at, SIDE + 18, label.text);
        g_string_append_printf(out, "<text x='-18' y='%d'>%s</text>\n", SIDE - at + 4, label.text);
    }
    g_string_append_printf(out,
                           "<text x='%d' y='-16' font-size='15' font-weight='bold'>%s %s</text>\n",
                           SIDE / 2, p->title, with_decimals(p->area, 3).text);
    g_string_append_printf(out, "<text x='%d' y='%d'>%s</text>\n", SIDE / 2, SIDE + 40, p->x_title);
    g_string_append_printf(out, "<text transform='rotate(-90)' x='%d' y='-42'>%s</text>\n",
                           -SIDE / 2, p->y_title);
    g_string_append(out, "<polyline stroke='#888' stroke-dasharray='4 4' points='");
    append_spot(out, p->chance_from);
    append_spot(out, p->chance_to);
    g_string_append(out, "'/>\n");
}

/* Points less than half a pixel apart are left out. */
static void append_curve(GString *out, const akin_evaluation *e, const panel *p) {
    g_string_append(out,
                    "<polyline fill='none' stroke='" CURVE_COLOUR "' stroke-width='2' points='");
    spot drawn = {0, p->stepped ? p->project(e, e->curve[0]).y : 0};
    append_spot(out, drawn);
    for (size_t i = 0; i < e->curve_count; i++) {
        spot s = p->project(e, e->curve[i]);
        if (i + 1 < e->curve_count && hypot(s.x - drawn.x, s.y - drawn.y) * SIDE < 0.5) continue;
        if (p->stepped) append_spot(out, (spot){drawn.x, s.y});
        append_spot(out, drawn = s);
    }
    g_string_append(out, "'/>\n");
}

static void append_panel(GString *out, const akin_evaluation *e, const panel *p, int left) {
    g_string_append_printf(out, "<g transform='translate(%d %d)'>\n", left, TOP);
    append_axes(out, p);
    append_curve(out, e, p);
    if (e->flagged) {
        spot s = p->project(e, (akin_curve_point){e->true_flagged, e->flagged});
        g_string_append_printf(out, "<circle cx='%ld' cy='%ld' r='5' fill='" VERDICT_COLOUR "'/>\n",
                               lround(s.x * SIDE), lround((1 - s.y) * SIDE));
    }
    g_string_append(out, "</g>\n");
}

akin_status akin_evaluation_plot(const akin_evaluation *e, FILE *stream, akin_error *err) {
    double share = (double)e->true_pairs / (double)e->pairs;
    const panel panels[] = {
        {"Precision and recall: MAP",
         "Recall",
         "Precision",
         e->map,
         precision_by_recall,
         true,
         {0, share},
         {1, share}},
        {"ROC: AUC",
         "False positive rate",
         "True positive rate",
         e->auc,
         hits_by_false_alarms,
         false,
         {0, 0},
         {1, 1}},
    };
    g_autoptr(GString) out = svg_begin(2 * PANEL_WIDTH, HEIGHT, "Precision-recall and ROC curves");
    for (int i = 0; i < 2; i++) append_panel(out, e, &panels[i], LEFT + i * PANEL_WIDTH);
    g_string_append_printf(out, "<text x='%d' y='%d'>%s Dashed: chance.</text>\n</svg>\n",
                           PANEL_WIDTH, HEIGHT - 14,
                           e->flagged ? "Dot: the verdict." : "No pair is flagged.");
    return write_string(out, stream, "plot", err);
}
