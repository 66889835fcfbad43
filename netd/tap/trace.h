// A datagram as a line of the packet trace.
#pragma once

#include "common/base/memory.h"
#include "proto/ace/datagram.h"

// Its direction, sequence, flags and the kinds of its messages, but none of their contents. `connection` is 0
// for Arwic's own.
const char *trace_line(uint32_t connection, side from, const datagram *d, arena *memory);
