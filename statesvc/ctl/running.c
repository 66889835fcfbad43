#include "statesvc/ctl/command.h"

const command_group running_commands = {"Running"};
