#include "statesvc/ctl/command.h"

const command_group dat_commands = {"Game data"};
