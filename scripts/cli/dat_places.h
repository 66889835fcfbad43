// `arwic dat locate` and `arwic dat route`: questions about the world that need nothing running.
#pragma once

#include "scripts/cli/invocation.h"

bool dat_places_locate(invocation *inv, failure *why);
bool dat_places_route(invocation *inv, failure *why);
