#include <akin/akin.h>

const char *akin_version(void) { return AKIN_VERSION; }
