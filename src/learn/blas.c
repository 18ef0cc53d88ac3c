#include "learn/blas.h"

#include "base/error.h"

#include <cblas.h>
#include <dlfcn.h>
#include <glib.h>

static __typeof__(cblas_sgemm) *sgemm;

/* Returns what went wrong, or NULL. */
static void *load(G_GNUC_UNUSED void *unused) {
    void *library = dlopen("libopenblas.so.0", RTLD_NOW | RTLD_LOCAL);
    void (*set_threads)(int) = library ? dlsym(library, "openblas_set_num_threads") : NULL;
    if (!set_threads || !(sgemm = dlsym(library, "cblas_sgemm"))) return g_strdup(dlerror());
    set_threads(1);
    return NULL;
}

akin_status blas_load(akin_error *err) {
    static GOnce once = G_ONCE_INIT;
    const char *fault = g_once(&once, load, NULL);
    return fault ? fail(err, AKIN_EIO, "training needs OpenBLAS: %s", fault) : AKIN_OK;
}

void multiply(matrix out, float scale, matrix a, matrix b, bool transposed) {
    sgemm(CblasRowMajor, CblasNoTrans, transposed ? CblasTrans : CblasNoTrans, out.rows,
          out.columns, a.columns, scale, a.at, a.stride, b.at, b.stride, 0, out.at, out.stride);
}
