#include "base/model_file.h"

#include "base/error.h"
#include "base/shipped.h"

akin_status model_file_read(void *out, model_reader *read, const char *method_name,
                            const char *path, akin_error *err) {
    g_autofree char *own = g_strconcat(method_name, ".model", NULL);
    g_autofree char *name = path ? g_strdup(path) : shipped_path(own);
    g_autoptr(GBytes) bytes = NULL;
    akin_status status = map_data_file(&bytes, "model", name, err);
    const char *fault = status ? NULL : read(out, bytes);
    return fault ? fail(err, AKIN_EINVAL, "%s %s", name, fault) : status;
}
