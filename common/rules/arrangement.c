#include "common/rules/arrangement.h"

enum { NAME_LENGTH_LIMIT = 32, SHARE_LIMIT = 10000 };

const panel_placement *arrangement_find(const arrangement_state *arrangement, const char *name) {
    EACH (const panel_placement, placed, arrangement->panels)
        if (strcmp(placed->name, name) == 0) return placed;
    return NULL;
}

static bool is_share(double share) { return share >= 0 && share <= SHARE_LIMIT; }

static bool check_placement(const panel_placement *placed, failure *why) {
    size_t length = strlen(placed->name);
    if (!length || length > NAME_LENGTH_LIMIT ||
        strspn(placed->name, "abcdefghijklmnopqrstuvwxyz0123456789_") != length)
        return failed(why, "a panel's name is one word in lower case, such as chat");
    if (placed->column > ARRANGEMENT_LIMIT || placed->order > ARRANGEMENT_LIMIT)
        return failed(why, "a panel's column and order are from 1 to %d", ARRANGEMENT_LIMIT);
    if (!is_share(placed->width) || !is_share(placed->height))
        return failed(why, "a panel's width and height are from 0 to %d", SHARE_LIMIT);
    return true;
}

bool arrangement_check(const panel_placement *panels, size_t count, failure *why) {
    if (count > ARRANGEMENT_LIMIT) return failed(why, "at most %d panels can be placed", ARRANGEMENT_LIMIT);
    for (size_t i = 0; i < count; i++)
        if (!check_placement(&panels[i], why)) return false;
    return true;
}
