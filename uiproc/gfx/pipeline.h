// The graphics pipelines of a pass.
#pragma once

#include "uiproc/gfx/pass.h"

VkPipeline pipeline_new(const pass *p, uint32_t variant_index);
