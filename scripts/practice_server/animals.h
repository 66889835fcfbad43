// The animals, which stroll about their places while somebody sees them.
#pragma once

#include "scripts/practice_server/client.h"

seconds animals_step(realm *r); // returns when it is next needed
