#include "scripts/notifier/wording.h"

#include "common/base/text.h"

enum { MOST_LINES = 5, NAME_LIMIT = 200 }; // bytes of a name

static const char *plain(const char *text, arena *memory) {
    char *copy = text_clipped(memory, text, NAME_LIMIT);
    text_make_printable(copy);
    return copy;
}

static const char *time_left(const ledger_deadline *d, seconds now, arena *memory) {
    seconds left = d->at - now;
    if (left < 60) return "under a minute";
    return arena_format(memory, "%.0f min", left / 60);
}

static notification word_one(const ledger_deadline *d, const known_servers *servers, seconds now,
                             arena *memory) {
    const ledger_character *c = d->row.character;
    const char *name = plain(d->row.quest->name, memory);
    notification n = {.title = arena_format(memory, "%s is ready", name), .body = "Your timer has ended."};
    if (d->expires) n.title = arena_format(memory, "%s runs out in %s", name, time_left(d, now, memory));
    if (c->id)
        n.body = arena_format(memory, "%s, on %s", plain(c->name, memory),
                              plain(servers_name(servers, c->server), memory));
    return n;
}

static const char *line_of(const ledger_deadline *d, seconds now, arena *memory) {
    const ledger_character *c = d->row.character;
    const char *line = plain(d->row.quest->name, memory);
    if (c->id) line = arena_format(memory, "%s: %s", plain(c->name, memory), line);
    return d->expires ? arena_format(memory, "%s (%s left)", line, time_left(d, now, memory)) : line;
}

static const char *title_of(size_t ready, size_t expiring, arena *memory) {
    if (!ready) return arena_format(memory, "%zu quests run out soon", expiring);
    const char *title = arena_format(memory, "%zu %s ready", ready, ready == 1 ? "quest is" : "quests are");
    if (!expiring) return title;
    return arena_format(memory, "%s, and %zu %s out soon", title, expiring, expiring == 1 ? "runs" : "run");
}

// Time limits are listed first.
notification wording_of(const ledger_deadlines *due, const known_servers *servers, seconds now,
                        arena *memory) {
    if (due->count == 1) return word_one(due->items, servers, now, memory);
    const char *body = "";
    size_t lines = 0;
    size_t expiring = 0;
    EACH (const ledger_deadline, d, *due) expiring += d->expires;
    for (int expires = 1; expires >= 0; expires--) {
        EACH (const ledger_deadline, d, *due) {
            if (d->expires != expires || lines == MOST_LINES) continue;
            body = arena_format(memory, "%s%s%s", body, lines ? "\n" : "", line_of(d, now, memory));
            lines++;
        }
    }
    if (due->count > lines) body = arena_format(memory, "%s\nand %zu more", body, due->count - lines);
    return (notification){.title = title_of(due->count - expiring, expiring, memory), .body = body};
}
