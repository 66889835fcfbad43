#include "statesvc/ctl/command.h"

const command_group build_commands = {"Creating characters"};
