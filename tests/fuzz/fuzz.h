// A fuzz target defines the first two functions. Built with ARWIC_FUZZ it runs under libFuzzer, which starts
// from the seeds; otherwise it is a quick test that mutates them, the same way on every run.
#pragma once

#include "common/base/bytes.h"

// Calls fuzz_add_seed with a few valid inputs.
void fuzz_seeds(void);

// Parses one input. Any crash, leak, abort() or allocation of over 512 MB is a finding.
void fuzz_one(span input);

void fuzz_add_seed(span input); // copies it
void fuzz_add_seed_text(const char *text);
void fuzz_add_seed_file(const char *path);
