#include "statesvc/ctl/instance.h"

#include "common/bus/client.h"

bool instance_is_running(void) { return bus_is_running(); }

bool instance_require(failure *why) { return instance_is_running() || failed(why, "Arwic is not running"); }
