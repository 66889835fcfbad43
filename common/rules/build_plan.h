// The "plan" field of a build.
#pragma once

#include "common/rules/build_fields.h"
#include "proto/bus/json_writer.h"

bool build_plan_read(build_reader *r, const json_t *value);
void build_plan_write(json_writer *w, const creation_rules *rules, const build_plan *plan, arena *memory);
