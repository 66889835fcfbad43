// What the commands that read or print builds share.
#pragma once

#include "common/rules/build.h"
#include "scripts/cli/invocation.h"

typedef bool build_action(invocation *inv, const creation_rules *rules, failure *why);

// Loads the rules, runs `action` and closes `data`, which is NULL if it could not be opened.
bool build_files_with_rules(invocation *inv, dat_set *data, build_action *action, failure *why);

// Says on standard error what was not carried over.
bool build_files_load(invocation *inv, const creation_rules *rules, const char *path, creation_draft *draft,
                      failure *why);

void build_files_print(const creation_rules *rules, const creation_draft *draft);

// Both to standard error: notes, and what is wrong with the draft's plan.
void build_files_print_notes(const build_notes *notes);
void build_files_warn(invocation *inv, const creation_rules *rules, const creation_draft *draft);
