#include "common/rules/contract_text.h"

#include <stdlib.h>

#include "common/base/text.h"
#include "common/rules/surroundings.h"

static const seconds FOR_EVER = 9e11;

// These stand in for printf, which took most of the time of listing a large ledger.
static void append_some(short_text *out, const char *text, size_t length) {
    size_t used = strlen(out->text), room = sizeof out->text - used;
    text_copy(out->text + used, length < room ? length + 1 : room, text);
}

static void append(short_text *out, const char *text) { append_some(out, text, strlen(text)); }

static void append_number(short_text *out, uint64_t number, const char *suffix) {
    char digits[sizeof "18446744073709551615"] = "", *first = digits + sizeof digits - 1;
    do *--first = (char)('0' + number % 10);
    while (number /= 10);
    append(out, first);
    append(out, suffix);
}

static short_text plain(const char *text) {
    short_text out;
    text_copy(out.text, sizeof out.text, text);
    return out;
}

bool contract_timer_is_running(seconds left) { return left > 0 && left < FOR_EVER; }

// ClientUISystem::DeltaTimeToString, 0x00565E10, on 64 bits.
short_text contract_duration_text(seconds duration) {
    static const struct {
        unsigned length;
        const char *name;
    } units[] = {{30 * 86400, "mo "}, {86400, "d "}, {3600, "h "}, {60, "m "}};
    uint64_t left = (uint64_t)fmin(fmax(duration, 0), FOR_EVER);
    short_text out = {""};
    for (size_t i = 0; i < COUNT_OF(units); left %= units[i++].length)
        if (left >= units[i].length) append_number(&out, left / units[i].length, units[i].name);
    append_number(&out, left, "s");
    return out;
}

static void append_coordinate(short_text *out, uint32_t cells, const char *above, const char *below) {
    int tenths = (int)cells - 1019;
    append_number(out, abs(tenths) / 10, ".");
    append_number(out, abs(tenths) % 10, tenths > 0 ? above : tenths < 0 ? below : "");
}

// gid_to_lcoord, 0x00497A90.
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

// The format comes from a data file, so it never reaches printf: its first integer conversion takes the
// count, whatever its width, "%%" is a percent sign, and all else stands for itself.
static void fill_counter(contract_row *row, const char *format) {
    for (bool counted = false; *format;) {
        size_t literal = strcspn(format, "%");
        append_some(&row->status, format, literal);
        format += literal;
        if (!*format++) break;
        const char *conversion = format + strspn(format, "0123456789");
        if (!counted && *conversion && strchr("diu", *conversion)) {
            append_number(&row->status, row->count, "");
            format = conversion + 1;
            row->target = target_in(format);
            counted = true;
        } else {
            append(&row->status, "%");
            format += *format == '%';
        }
    }
}

static void note_countdown(contract_row *row, seconds left, seconds now) {
    row->changes_at = fmin(row->changes_at, now + (left - floor(left)) + 0.001);
}

static void describe_done(contract_row *row, const held_contract *held, const dat_contract *entry,
                          seconds now) {
    seconds left = held->repeats_in - fmax(now - held->arrived, 0);
    row->wait = isnan(left) ? 0 : left;
    bool repeats = held->repeats_in > 0 ? held->repeats_in < FOR_EVER : entry->flag_repeat_time[0];
    if (repeats && left > 0) {
        row->standing = CONTRACT_WAITING;
        row->status = plain("Done (");
        append(&row->status, contract_duration_text(left).text);
        append(&row->status, " to Repeat)");
        note_countdown(row, left, now);
        return;
    }
    row->standing = repeats ? CONTRACT_READY : CONTRACT_DONE;
    row->status = plain(repeats ? "Available" : "Done");
}

// gmContractsUI::FillProgressString, 0x00498DE0.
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

// The Timed row of gmContractsUI::UpdateButtons, 0x00499200.
static void describe_timer(contract_row *row, const held_contract *held, const dat_contract *entry,
                           seconds now) {
    seconds left = held->done_in - fmax(now - held->arrived, 0);
    bool timed = entry->flag_timer[0] && !(held->done_in >= FOR_EVER);
    row->timed = !timed ? plain("None") : left > 0 ? contract_duration_text(left) : plain("Finished");
    if (timed && left > 0) note_countdown(row, left, now);
}

static place place_of(const dat_position *p) {
    return (place){p->cell, p->frame.origin.x, p->frame.origin.y, p->frame.origin.z};
}

// The contact and locations of gmContractsUI::UpdateButtons, 0x00499200.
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
    row.name = plain(*entry->name ? entry->name : "Contract ");
    if (!*entry->name) append_number(&row.name, held->id, "");
    row.description = entry->description;
    describe_status(&row, held, entry, now);
    describe_timer(&row, held, entry, now);
    describe_places(&row, entry);
    return row;
}
