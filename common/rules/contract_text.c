#include "common/rules/contract_text.h"

#include <stdio.h>
#include <stdlib.h>

#include "common/base/text.h"
#include "common/rules/place.h"

static const seconds FOR_EVER = 9e11; // a timer this long never ends

// Whatever does not fit is dropped, a whole character at a time.
__attribute__((format(printf, 2, 3))) static void append(short_text *out, const char *format, ...) {
    char text[2 * sizeof out->text];
    va_list args;
    va_start(args, format);
    vsnprintf(text, sizeof text, format, args);
    va_end(args);
    size_t used = strlen(out->text);
    text_copy(out->text + used, sizeof out->text - used, text);
}

static short_text plain(const char *text) {
    short_text out;
    text_copy(out.text, sizeof out.text, text);
    return out;
}

bool contract_timer_is_running(seconds left) { return left > 0 && left < FOR_EVER; }

// Leaves out units that are 0, but for seconds (retail ClientUISystem::DeltaTimeToString, 0x00565E10).
// Unlike retail it counts in 64 bits, so long durations do not wrap.
short_text contract_duration_text(seconds duration) {
    static const struct {
        unsigned length;
        const char *name;
    } units[] = {{30 * 86400, "mo "}, {86400, "d "}, {3600, "h "}, {60, "m "}};
    unsigned long long left = (unsigned long long)fmin(fmax(duration, 0), FOR_EVER);
    short_text out = {""};
    for (size_t i = 0; i < COUNT_OF(units); i++) {
        if (left >= units[i].length) append(&out, "%llu%s", left / units[i].length, units[i].name);
        left %= units[i].length;
    }
    append(&out, "%llus", left);
    return out;
}

static void append_coordinate(short_text *out, uint32_t cells, const char *above, const char *below) {
    enum { ORIGIN_CELL = 1019 }; // where the map's coordinates are 0; each cell is a tenth
    int tenths = (int)cells - ORIGIN_CELL;
    append(out, "%d.%d%s", abs(tenths) / 10, abs(tenths) % 10, tenths > 0 ? above : tenths < 0 ? below : "");
}

// Turns an outdoor cell into map coordinates (retail gid_to_lcoord, 0x00497A90).
short_text contract_location_text(uint32_t cell) {
    if (!place_is_outdoors(&(place){.cell = cell})) return plain(cell ? "Indoors" : "");
    short_text out = {""};
    uint32_t within = (cell & 0xFFFF) - 1;
    append_coordinate(&out, 8 * (cell >> 16 & 0xFF) + within % 8, "N", "S");
    append(&out, ", ");
    append_coordinate(&out, 8 * (cell >> 24) + within / 8, "E", "W");
    return out;
}

// The 25 of "/25 Rats" or " of 25 Rats"; else 0.
static uint32_t target_in(const char *rest) {
    rest += strspn(rest, " ");
    if (rest[0] != '/' && strncmp(rest, "of ", 3) != 0) return 0;
    rest += rest[0] == '/' ? 1 : 3;
    unsigned long target = strtoul(rest, NULL, 10);
    return target <= UINT32_MAX ? (uint32_t)target : 0;
}

// The format comes from a data file, so it is never used as one: its first integer conversion takes the
// count, whatever its width, "%%" is a percent sign, and all else stands for itself.
static void fill_counter(contract_row *row, const char *format) {
    for (bool counted = false; *format;) {
        size_t literal = strcspn(format, "%");
        append(&row->status, "%.*s", (int)literal, format);
        format += literal;
        if (!*format) break;
        format++;
        const char *conversion = format + strspn(format, "0123456789");
        if (!counted && *conversion && strchr("diu", *conversion)) {
            append(&row->status, "%u", row->count);
            format = conversion + 1;
            row->target = target_in(format);
            counted = true;
        } else {
            append(&row->status, "%%");
            if (*format == '%') format++;
        }
    }
}

static void schedule_next_tick(contract_row *row, seconds left, seconds now) {
    row->changes_at = fmin(row->changes_at, now + (left - floor(left)) + 0.001);
}

static void describe_done(contract_row *row, const held_contract *held, const dat_contract *entry,
                          seconds now) {
    seconds left = held->repeats_in - fmax(now - held->arrived, 0);
    row->wait = isnan(left) ? 0 : left;
    bool repeats = held->repeats_in > 0 ? held->repeats_in < FOR_EVER : entry->flag_repeat_time[0];
    if (repeats && left > 0) {
        row->standing = CONTRACT_WAITING;
        append(&row->status, "Done (%s to Repeat)", contract_duration_text(left).text);
        schedule_next_tick(row, left, now);
        return;
    }
    row->standing = repeats ? CONTRACT_READY : CONTRACT_DONE;
    row->status = plain(repeats ? "Available" : "Done");
}

// Words the status from the contract's stage (retail gmContractsUI::FillProgressString, 0x00498DE0).
static void describe_status(contract_row *row, const held_contract *held, const dat_contract *entry,
                            seconds now) {
    switch (held->stage) {
    case 0: row->standing = CONTRACT_DONE; break;
    case STAGE_AVAILABLE:
        row->standing = CONTRACT_READY;
        row->status = plain("Available");
        break;
    case STAGE_IN_PROGRESS: // ACE's stage for a count of 0, so there may be a target already
        fill_counter(row, entry->progress);
        row->status = plain("In Progress");
        break;
    case STAGE_DONE: describe_done(row, held, entry, now); break;
    default:
        row->count = held->stage - STAGE_COUNTER;
        fill_counter(row, entry->progress[0] ? entry->progress : "In Progress");
    }
}

// Words the Timed row: "None", the time left, or "Finished" (retail gmContractsUI::UpdateButtons,
// 0x00499200).
static void describe_timer(contract_row *row, const held_contract *held, const dat_contract *entry,
                           seconds now) {
    seconds left = held->done_in - fmax(now - held->arrived, 0);
    bool timed = entry->flag_timer[0] && !(held->done_in >= FOR_EVER);
    row->timed = !timed ? plain("None") : left > 0 ? contract_duration_text(left) : plain("Finished");
    if (timed && left > 0) schedule_next_tick(row, left, now);
}

static place place_of(const dat_position *p) {
    return (place){.cell = p->cell, .x = p->frame.origin.x, .y = p->frame.origin.y, .z = p->frame.origin.z};
}

// The contact is the NPC who ends the contract while it is under way, and otherwise the one who starts it
// (retail gmContractsUI::UpdateButtons, 0x00499200).
static void describe_places(contract_row *row, const dat_contract *entry) {
    bool under_way = row->stage == STAGE_IN_PROGRESS || row->stage >= STAGE_COUNTER;
    bool ends = entry->npc_end[0] && (!entry->npc_start[0] || under_way);
    row->contact = ends ? entry->npc_end : entry->npc_start;
    row->contact_place = place_of(ends ? &entry->npc_end_pos : &entry->npc_start_pos);
    row->contact_location = contract_location_text(row->contact_place.cell);
    row->quest_place = place_of(&entry->quest_area_pos);
    row->quest_location = contract_location_text(row->quest_place.cell);
}

contract_row contract_describe(const held_contract *held, const dat_contract *entry, seconds now) {
    static const dat_contract unknown = {.name = "",
                                         .description = "The game data has no contract with this number.",
                                         .progress = "",
                                         .npc_start = "",
                                         .npc_end = "",
                                         .flag_timer = "",
                                         .flag_repeat_time = ""};
    contract_row row = {.id = held->id, .stage = held->stage, .entry = entry, .changes_at = NEVER};
    if (!entry) entry = &unknown;
    row.name = plain(entry->name);
    if (!*entry->name) append(&row.name, "Contract %u", held->id);
    row.description = entry->description;
    describe_status(&row, held, entry, now);
    describe_timer(&row, held, entry, now);
    describe_places(&row, entry);
    return row;
}
