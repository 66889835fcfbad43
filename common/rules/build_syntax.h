// Parsing a build's text, with mistakes of syntax put in words for someone who typed it.
#pragma once

#include <jansson.h>

#include "common/base/bytes.h"
#include "common/base/failure.h"

// NULL on failure. Release it with json_decref().
json_t *build_syntax_parse(span text, failure *why);
