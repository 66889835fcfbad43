#include "scripts/cli/command.h"

#include <string.h>

#include "common/base/memory.h"

const option_spec command_common_options[] = {
    {"--instance", "NAME", "Which of several running clients is meant (default: $ARWIC_INSTANCE)."},
    {"--character", "NAME", "Which of several connected games is meant (default: the one shown)."},
    {"--timeout", "SECONDS", "How long to wait for an answer (default: 30)."},
    {"--dat-dir", "DIR", "The folder with client_portal.dat and client_local_English.dat."},
    {"--help", NULL, "Describe the command."},
    {0},
};

const command *command_next(command_group_list groups, const command *previous) {
    bool past_previous = !previous;
    for (; *groups; groups++) {
        EACH (const command, each, **groups) {
            if (past_previous) return each;
            past_previous = each == previous;
        }
    }
    return NULL;
}

const command *command_find(command_group_list groups, const char *name) {
    for (const command *each = command_next(groups, NULL); each; each = command_next(groups, each))
        if (strcmp(each->name, name) == 0) return each;
    return NULL;
}
