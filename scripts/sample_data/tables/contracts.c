// The contract table: the practice realm's quests, then enough generated ones to fill a tracker.
#include "common/dat/contracts.h"
#include "scripts/sample_data/tables/tables.h"
#include "scripts/sample_data/world/land.h"
#include "scripts/sample_data/writer/encode.h"

enum { CONTRACT_COUNT = 120 };
enum { TIMED = 1, REPEATS = 2 };

typedef struct {
    uint32_t cell;
    float x, y; // metres into the landblock; both 0 for the middle of the square
    float z;    // indoors
} spot;

typedef struct {
    const char *name;
    spot at;
} contact;

typedef struct {
    const char *name, *progress;
    contact start, end;
    spot area;
    uint32_t traits;
    const char *description;
} quest;

// Where the practice realm puts things.
// clang-format off
#define MAREN      {"Warden Maren",   {0xC6A9001C, 84, 86}}
#define ODO        {"Farmer Odo",     {0xC6A90024, 100, 84}}
#define TILLY      {"Baker Tilly",    {0xC6A9001C, 79, 81}}
#define COL        {"Ferryman Col",   FERRY}
#define ANWEN      {"Widow Anwen",    {0xC6A9001C, 77, 88}}
#define BRAM       {"Innkeeper Bram", {0xC6A9001C, 89, 91}}
#define YSOLDE     {"Keeper Ysolde",  {0xC7A9001C, 84, 86}}
#define WELL       {0xC6A9001C, 86, 85}
#define FARM       {0xC6A90024, 101, 84}
#define FERRY      {0xC6A9001B, 82, 69}
#define OLD_OAK    {0xC6A90014, 70, 86}
#define FAIRY_RING {0xC6A9001D, 88, 98}
#define BEACON     {0xC7A9001C, 88, 88}
// clang-format on

// The practice realm grants these by id, from 1.
static const quest village[] = {
    // clang-format off
    {"Water for the Garden", "%d/3 Buckets drawn", MAREN, MAREN, WELL, REPEATS,
     "The beans on the green are wilting. Draw three buckets from the Village Well, then tell Warden Maren. "
     "They will be thirsty again in a minute."},
    {"The Runaway Hens", "%d/3 Hens caught", ODO, ODO, FARM, REPEATS,
     "Farmer Odo left the gate open again. Catch the Speckled Hen, the Russet Hen and the Snowy Hen, then go "
     "back to him."},
    {"Bread While It Is Hot", NULL, TILLY, COL, FERRY, TIMED | REPEATS,
     "Baker Tilly has a loaf just out of the oven. Give it to Ferryman Col within five minutes, before it goes "
     "cold."},
    {"The Lost Locket", NULL, ANWEN, ANWEN, OLD_OAK, REPEATS,
     "A magpie has made off with Widow Anwen's locket. Search the Old Oak, and give her what you find. There "
     "is only the one."},
    {"Light the Beacon", "%d/1 Beacon lit", YSOLDE, YSOLDE, BEACON, REPEATS,
     "Take the portal to Beacon Hill and offer Keeper Ysolde your help. The boats steer by her fire, and it "
     "needs lighting once a week."},
    {"News for the Hill", NULL, COL, YSOLDE, BEACON, REPEATS,
     "Ferryman Col has heard that the river is rising. Take the portal to Beacon Hill and tell Keeper Ysolde."},
    {"Mushroom Supper", "%d/4 Mushrooms given", BRAM, BRAM, FAIRY_RING, REPEATS,
     "Innkeeper Bram has promised the village a stew. Pick mushrooms at the Fairy Ring and give him four."},
    // clang-format on
};

// Every other contract is one of these templates in one of the places below. A title with no place in it is
// shared by several contracts.
typedef enum { GIVER_ONLY, RECEIVER_ONLY, THERE_AND_BACK, ONWARD } route;

static const struct quest_template {
    const char *title;
    bool names_place;
    const char *progress;
    route route;
    uint32_t traits;
    const char *request;
} quest_templates[] = {
    // clang-format off
    {"Wolves of",       true,  "%d/10 Wolves slain",  THERE_AND_BACK, REPEATS,
     "A pack has found the sheepfolds. Thin it out."},
    {"Letters for",     true,  NULL,                  ONWARD,         TIMED | REPEATS,
     "The post rider is down with a fever. Carry the bag onward today."},
    {"The Ghost of",    true,  NULL,                  THERE_AND_BACK, 0,
     "Something walks the lanes at night. Learn what it wants."},
    {"Herbs from",      true,  "%d/12 Herbs picked",  GIVER_ONLY,     REPEATS,
     "The healer's shelves are bare. Gather feverfew and comfrey."},
    {"Rats in the Cellar", false, "%d/8 Rats caught", THERE_AND_BACK, REPEATS,
     "The winter's grain is vanishing a mouthful at a time."},
    {"Survey of",       true,  "%d%% Mapped",         RECEIVER_ONLY,  0,
     "The old maps are mostly guesswork. Walk the bounds and correct them."},
    {"Siege of",        true,  "%d/5 Waves held",     THERE_AND_BACK, TIMED | REPEATS,
     "Raiders are massing on the road. Hold the gate until dawn."},
    {"Lost in",         true,  NULL,                  ONWARD,         0,
     "A pedlar set out a week ago and never arrived. Bring word of him."},
    {"Ore for",         true,  "%d/20 Ore mined",     GIVER_ONLY,     REPEATS,
     "The forge is cold for want of iron. Any seam will do."},
    {"Bandits at",      true,  "%d/6 Bandits routed", ONWARD,         REPEATS,
     "Somebody is taking a toll that nobody voted for. End it."},
    // clang-format on
};

// Among them: all four quarters of the map, the inside of a dungeon, and an area that is not recorded.
static const struct place {
    const char *name;
    contact npc;
    spot area;
} places[] = {
    {"Ashford", {"Reeve Aldith", {0xC4A80021}}, {0xC3A80012}},
    {"Brackenmoor", {"Shepherd Wyn", {0xC8AB000C}}, {0xC9AC0030}},
    {"Cinder Pass", {"Captain Rusk", {0xB2C10019}}, {0xB1C30007}},
    {"Dunmarsh", {"Eel-wife Petra", {0xD2550022}}, {0xD4530039}},
    {"Elder Deep", {"Delver Hob", {0x01D90108, 31, -37, -6}}, {0x01D9010C, 11, -57, -12}},
    {"Foxglove Vale", {"Sister Renée", {0xA9B40019}}, {0xA8B6002B}},
    {"Gull Point", {"Pilot Saro", {0x2B9D0014}}, {0x299E0003}},
    {"Harrow Wells", {"Trader Nasim", {0x7D64000D}}, {0x7A610026}},
    {"Ivy Cross", {"Tinker Moll", {0xC5A7003A}}, {0}},
    {"Juniper Ridge", {"Ranger Teague", {0xCBB00005}}, {0xCBB00016}},
    {"Kettle Falls", {"Miller Jun", {0xE04C0011}}, {0xE14A0034}},
    {"Lantern Bay", {"Harbormaster Ives", {0x33D90015}}, {0x32DB0009}},
};

static quest generated_quest(size_t n, arena *texts) {
    const struct quest_template *quest_template = &quest_templates[n % COUNT_OF(quest_templates)];
    size_t where = (n + n / COUNT_OF(quest_templates) * 3) % COUNT_OF(places); // no pairing comes twice
    const struct place *place = &places[where];
    quest q = {
        .name = quest_template->names_place ? arena_format(texts, "%s %s", quest_template->title, place->name)
                                            : quest_template->title,
        .progress = quest_template->progress,
        .area = place->area,
        .traits = quest_template->traits,
        .description = arena_format(texts, "%s of %s needs help. %s", place->npc.name, place->name,
                                    quest_template->request),
    };
    if (quest_template->route != RECEIVER_ONLY) q.start = place->npc;
    if (quest_template->route != GIVER_ONLY)
        q.end = places[(where + (quest_template->route == ONWARD)) % COUNT_OF(places)].npc;
    return q;
}

static void put_spot(buffer *b, spot s) {
    const float side = 24;
    uint32_t square = ((s.cell & 0xFFFF) - 1) % 64, column = square / 8, row = square % 8;
    if (s.x == 0 && s.y == 0) s = (spot){s.cell, ((float)column + 0.5f) * side, ((float)row + 0.5f) * side};
    if (s.cell && (s.cell & 0xFFFF) < CELLS_FIRST_INDOOR) s.z = land_height_of(s.cell);
    encode_position(b, s.cell, s.x, s.y, s.z);
}

static void put_contract(buffer *b, uint32_t id, const quest *q, arena *texts) {
    ENCODE_U32S(b, id, 1, id); // the key, then the version and the id again
    const char *const words[] = {q->name, q->description, q->progress, q->start.name, q->end.name};
    for (size_t i = 0; i < COUNT_OF(words); i++) encode_padded_text(b, words[i]);

    const char *const flags[] = {"Stamped",
                                 "Started",
                                 "Finished",
                                 q->progress ? "Count" : NULL,
                                 q->traits & TIMED ? "Timer" : NULL,
                                 q->traits & REPEATS ? "Wait" : NULL};
    for (size_t i = 0; i < COUNT_OF(flags); i++)
        encode_padded_text(b, flags[i] ? arena_format(texts, "Sample%u%s", id, flags[i]) : NULL);

    put_spot(b, q->start.at);
    put_spot(b, q->end.at);
    put_spot(b, q->area);
}

void tables_add_contracts(archive *portal) {
    arena texts = {0};
    buffer file = archive_begin_file(DAT_CONTRACT_TABLE_ID);
    encode_packed_table_header(&file, CONTRACT_COUNT, 128);
    for (uint32_t i = 0; i < CONTRACT_COUNT; i++) {
        quest q = i < COUNT_OF(village) ? village[i] : generated_quest(i - COUNT_OF(village), &texts);
        put_contract(&file, i + 1, &q, &texts);
    }
    archive_end_file(portal, &file);
    arena_free(&texts);
}
