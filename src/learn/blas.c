#include "learn/blas.h"

#include "base/error.h"
#include "base/library.h"

#include <cblas.h>
#include <dlfcn.h>
#include <glib.h>
#include <lapack.h>
#include <math.h>

static __typeof__(cblas_sgemm) *sgemm;
static __typeof__(sgesvd_) *sgesvd;

/* Returns what went wrong, or NULL. */
static void *load(G_GNUC_UNUSED void *unused) {
    void *library = dlopen(LIBRARY_FILE("openblas", "0"), RTLD_NOW | RTLD_LOCAL);
    void (*set_threads)(int) = library ? dlsym(library, "openblas_set_num_threads") : NULL;
    if (!set_threads || !(sgemm = dlsym(library, "cblas_sgemm")) ||
        !(sgesvd = dlsym(library, "sgesvd_")))
        return g_strdup(dlerror());
    set_threads(1);
    return NULL;
}

akin_status blas_load(akin_error *err) {
    static GOnce once = G_ONCE_INIT;
    const char *fault = g_once(&once, load, NULL);
    return fault ? fail(err, AKIN_EIO, "this needs OpenBLAS: %s", fault) : AKIN_OK;
}

void multiply(matrix out, float scale, matrix a, matrix b, bool transposed) {
    sgemm(CblasRowMajor, CblasNoTrans, transposed ? CblasTrans : CblasNoTrans, out.rows,
          out.columns, a.columns, scale, a.at, a.stride, b.at, b.stride, 0, out.at, out.stride);
}

void add_crossed(matrix out, matrix a, matrix b) {
    sgemm(CblasRowMajor, CblasTrans, CblasNoTrans, out.rows, out.columns, a.rows, 1, a.at, a.stride,
          b.at, b.stride, 1, out.at, out.stride);
}

/* LAPACK sees the transpose, so it is asked for the right singular vectors. */
void make_singular_vectors(matrix m, float *values) {
    float wanted;
    int room = -1, outcome, one = 1;
    sgesvd("N", "O", &m.columns, &m.rows, m.at, &m.stride, values, NULL, &one, NULL, &one, &wanted,
           &room, &outcome, 1, 1);
    room = (int)wanted + 5 * m.columns;
    g_autofree float *work = g_new(float, room);
    sgesvd("N", "O", &m.columns, &m.rows, m.at, &m.stride, values, NULL, &one, NULL, &one, work,
           &room, &outcome, 1, 1);
}

matrix matrix_new(size_t rows, size_t columns) {
    size_t stride = MAX(columns, 1);
    return (matrix){g_new0(float, rows *stride), (int)rows, (int)columns, (int)stride};
}

matrix matrix_gather(matrix m, const uint32_t *rows, size_t count) {
    matrix copy = matrix_new(count, m.columns);
    for (size_t i = 0; i < count; i++)
        memcpy(matrix_row(copy, i), matrix_row(m, rows ? rows[i] : i), m.columns * sizeof *m.at);
    return copy;
}

void make_rows_unit(matrix m) {
    for (int i = 0; i < m.rows; i++) {
        float *row = matrix_row(m, i);
        double squares = 0;
        for (int k = 0; k < m.columns; k++) squares += (double)row[k] * row[k];
        double scale = squares > 0 ? 1 / sqrt(squares) : 0;
        for (int k = 0; k < m.columns; k++) row[k] = (float)(row[k] * scale);
    }
}
