// The models of the actors. Those that look alike share one.
#pragma once

#include "common/base/vector.h"
#include "uiproc/view/view.h"

// A zeroed one is ready.
typedef VECTOR(struct shared_model) actor_models;

// NULL when there is nothing to draw. Either way, release the digest when done with it.
const view_model *actor_models_take(actor_models *all, world_view *v, const object_looks *looks,
                                    uint64_t digest);
void actor_models_release(actor_models *all, world_view *v, uint64_t digest); // takes 0
