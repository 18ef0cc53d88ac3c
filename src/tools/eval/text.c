#include "tools/eval/text.h"

decimal with_decimals(double number, int decimals) {
    decimal shown;
    char format[] = {'%', '.', (char)('0' + decimals), 'f', '\0'};
    g_ascii_formatd(shown.text, sizeof shown.text, format, number);
    return shown;
}

GString *svg_begin(int width, int height, const char *title) {
    GString *out = g_string_new(NULL);
    g_string_printf(
        out,
        "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' viewBox='0 0 %d %d' "
        "font-family='sans-serif' font-size='13' text-anchor='middle'>\n"
        "<title>%s</title>\n<rect width='100%%' height='100%%' fill='white'/>\n",
        width, height, width, height, title);
    return out;
}
