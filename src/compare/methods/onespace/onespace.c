/* OneSpace: the tokens of all languages lie in one space, and one tower reads them. */
#include "compare/methods/methods.h"
#include "compare/methods/onespace/network.h"
#include "compare/methods/onespace/words.h"

static void write_tokens(GString *out, const akin_submission *s, G_GNUC_UNUSED const node *form) {
    write_code(out, s);
}

static const network_design design = {.write = write_tokens, .contexts = write_tokens};

const method onespace_method = NETWORK_METHOD(
    "onespace", "OneSpace: one space of tokens for all languages, and a Siamese BiLSTM.", &design);
