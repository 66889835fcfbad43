// The recorded captures as lists of datagrams, for tests to rearrange and write out again.
#pragma once

#include <pcap/dlt.h>

#include "common/base/memory.h"
#include "common/base/paths.h"
#include "tests/traffic/recorder.h"

typedef struct {
    udp_datagram udp;
    seconds time;
} captured;

typedef struct {
    captured *items;
    size_t count;
} captured_list;

// `name` is a file of tests/data/ace, less ".pcap".
file_path recorded_capture(const char *name);
captured_list captured_read(const char *path, arena *memory);

// Each of the lists in turn, as a scratch file.
file_path captured_write(frame_style style, const captured_list *lists, size_t count);

#define captured_joined(...)                                                                                 \
    captured_write((frame_style){DLT_EN10MB}, (captured_list[]){__VA_ARGS__},                                \
                   COUNT_OF(((captured_list[]){__VA_ARGS__})))

static inline captured_list captured_slice(captured_list list, size_t from, size_t to) {
    return (captured_list){list.items + from, (to < list.count ? to : list.count) - from};
}
