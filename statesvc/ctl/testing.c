#include "statesvc/ctl/command.h"

const command_group testing_commands = {"Testing and inspecting"};
