// A file mapped for reading, and a way to survive its being cut short or unplugged afterwards.
#pragma once

#include "common/base/bytes.h"
#include "common/base/failure.h"

bool mapping_open(const char *path, span *out, failure *why);
void mapping_close(span mapping);
void mapping_release_pages(span mapping); // they are read again when next needed

// Calls `work`. False if it was abandoned because mapped bytes could not be read, so it must hold no
// resource.
bool mapping_guard(void (*work)(void *context), void *context);
