// `arwic demo`, which is also what `arwic` alone runs when there is no display.
#pragma once

#include "scripts/cli/invocation.h"

bool demo_run(invocation *inv, failure *why);
