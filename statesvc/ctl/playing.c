#include "statesvc/ctl/command.h"

const command_group playing_commands = {"Playing"};
