#include "scripts/cli/commands/groups.h"

#define COMMAND_GROUP(name) extern const command_group name##_commands;
#include "scripts/cli/commands/groups.def"
#undef COMMAND_GROUP

const command_group *const command_groups[] = {
#define COMMAND_GROUP(name) &name##_commands,
#include "scripts/cli/commands/groups.def"
#undef COMMAND_GROUP
    NULL,
};
