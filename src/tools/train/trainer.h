#pragma once
#include "tools/train/corpus.h"

#include <akin/train.h>

struct akin_trainer {
    corpus corpus;
};
