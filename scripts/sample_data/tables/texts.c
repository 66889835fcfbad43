// What the creation screens say, under retail's tokens and in our own words.
#include <stdio.h>

#include "common/dat/strings.h"
#include "scripts/sample_data/tables/tables.h"
#include "scripts/sample_data/writer/fixed_ids.h"
#include "scripts/sample_data/writer/string_table.h"

typedef struct {
    const char *token, *text;
} phrase;

// ID_Character_Err_ and the token.
static const phrase refusals[] = {
    {"NameReserved", "Somebody on this world already has that name. Choose another."},
    {"NameBanned", "This world does not allow that name. Choose another."},
    {"NameDBDown", "The server could not create the character. Try again in a moment."},
    {"NameAdminDenied", "This account may not create staff characters."},
};

// ID_CharGen_ and the token.
static const phrase phrases[] = {
    {"ExitWarning", "Leave without creating this character?"},
    {"CreditWarning", "You still have attribute credits to spend, and they cannot be spent later."},
    {"RandomizeWarning", "Replace all of your choices with a random character?"},
    {"NoNameWarning", "Your character needs a name."},
    {"NameTooLong", "A name can have at most 32 characters."},
    {"ToDRequiredWarning", "That choice needs the Throne of Destiny expansion."},
    {"NamePrompt", "[Type a name]"},

    {"Heritage_StartingSkills_Header", "Starting skills\n"},
    {"Heritage_StartingSkills",
     "Everyone begins trained in Arcane Lore, Jump, Loyalty, Magic Defense, Run and Salvaging.\n\n"},
    {"Heritage_BonusSkills_Trained_Header", "Traditions\n"},

    {"CustomText", "Start from nothing and spend every credit yourself. Best once you know which skills you "
                   "want, and which attributes feed them."},
    {"BowText", "A sharp eye and quick feet. Bow Hunters settle most fights from a distance, and keep a "
                "light blade for the rest."},
    {"SwashText",
     "A weapon in each hand and no patience for shields. Swashbucklers hit hard and trust their footwork."},
    {"LifeText", "Every party's first invitation. Life Casters mend friends, weaken foes and know enough war "
                 "magic to travel alone."},
    {"WarText", "Fire, frost and lightning, delivered from afar. War Mages are frail up close, and see to it "
                "that little gets there."},
    {"WayText", "At home on any road and behind any lock. Wayfarers win with speed, two knives and a loose "
                "reading of the rules."},
    {"SoldierText", "Heavy steel and a stout shield. Soldiers stand in front, and are the most forgiving "
                    "choice for a first character."},

    {"Specialized", "Specialized"},
    {"Specialized_Tooltip", "These start 10 points higher and are the cheapest to raise."},
    {"Trained", "Trained"},
    {"Trained_Tooltip", "These start 5 points higher and can be raised with experience."},
    {"UseableUntrained", "Usable untrained"},
    {"UseableUntrained_Tooltip", "You can try these, but not raise them until they are trained."},
    {"UnuseableUntrained", "Unusable untrained"},
    {"UnuseableUntrained_Tooltip", "You cannot use these until they are trained."},

    {"HairStyle", "Hair"},
    {"Eyes", "Eyes"},
    {"Skin", "Skin"},
    {"GearText_HairButton", "Frame"},
    {"GearText_EyesButton", "Core"},
    {"GearText_SkinButton", "Metal"},
    {"OlthoiText_HairButton", "Crest"},
    {"OlthoiText_EyesButton", "Eyes"},
    {"OlthoiText_SkinButton", "Shell"},

    {"HoltText", "Holtburg is a timber town on a green hill above the river. The ale is good, the neighbors "
                 "are curious, and the woods begin at the last fence."},
    {"ShoushiText", "Shoushi lies among ponds and blossom in the south-east. Its gardens are quiet, and its "
                    "practice yards are not."},
    {"YaraqText", "Yaraq is a walled orchard town where the desert meets the inland sea. Caravans bring it "
                  "spices, books and rumors."},
    {"SanamarText", "Sanamar is a white stone port on the north-western isles. Banners fly from every tower, "
                    "and somebody is always drilling beneath them."},
    {"TownHowTo", "Choose where your story begins. Every town welcomes every heritage, and you can travel to "
                  "the others later."},

    {"SummaryHowTo", "Look over your choices, then give your character a name. It may hold letters, spaces, "
                     "apostrophes and hyphens.\n\nSome names of your people:"},
    {"SummaryHowToEnd", "When all is as you want it, choose Finish."},
};

// Retail spells one heritage's stem in two ways, and the two kinds of Olthoi share their names.
static const struct {
    const char *stem, *story, *traditions, *names_stem, *male_names, *female_names;
} peoples[] = {
    {"Aluvian",
     "Aluvians come from a country of wet hills and long feuds. They are quick to anger, quicker to share a "
     "table, and keep an oath well past the point of good sense.",
     "Daggers, bows and plain speaking.", "Alu", "Aldric, Bram, Corwin, Edmer, Hale",
     "Annis, Brenna, Edith, Maren, Wynne"},
    {"Garu",
     "The Gharu'ndim crossed a great desert and built libraries on the far side. They prize a well-turned "
     "verse as highly as a well-made blade, and usually carry both.",
     "The staff, the spell and the written word.", "Gharu", "Farid, Harun, Jalal, Nasim, Tariq",
     "Dalia, Inas, Layla, Samira, Zahra"},
    {"Sho",
     "The Sho are islanders who hold that any craft, practiced long enough, becomes a way of living. They "
     "are patient teachers and alarming opponents.",
     "The open hand and the drawn bow.", "Sho", "Daisho, Haru, Jun, Renzo, Takeo",
     "Aya, Hana, Kiri, Mei, Suzu"},
    {"Via",
     "Viamontians are the blue-skinned heirs of a seafaring kingdom. They are raised on rank, fencing and "
     "the certainty that they would run things better.",
     "The sword and the crossbow.", "Via", "Aurel, Dario, Lucan, Matteo, Varro",
     "Celia, Fiora, Isaude, Livia, Serafine"},
    {"Shad",
     "Shadow touched these people and did not let go. The Umbraen wear it like a second skin, while the "
     "paler Penumbraen stand halfway back to the light.",
     "Quiet weapons and the magic of the void.", "Shad", "Corvane, Ilthar, Morrow, Sevrin, Vesk",
     "Ilsabet, Nyx, Sable, Vespera, Ysmay"},
    {"Gear",
     "Gear Knights are minds of living light in bodies of forged metal. They need neither food nor clothing, "
     "and find those who do endlessly interesting.",
     "The mace, the crossbow and exact measurement.", "Gear", "Arbor, Camshaft, Ferrum, Pinion, Tock",
     "Aurum, Escapement, Lumen, Rivet, Vernier"},
    {"AunT",
     "Tumeroks are tusked hunters who hear a spirit in every river and stone. Their drums carry news across "
     "a valley faster than any rider.",
     "The spear, the thrown dart and the drum.", "AunT", "Aun Hareko, Aun Matu, Aun Tavira",
     "Aun Kiriwa, Aun Nalu, Aun Teheri"},
    {"Lug",
     "Lugians are mountain folk built on the same scale as their fortresses. They speak slowly, work stone "
     "beautifully, and throw it a very long way.",
     "The axe and the hurled boulder.", "Lug", "Borrag, Dorrun, Grohm, Korvath, Thuld",
     "Brunna, Gerda, Hulda, Orrla, Ursk"},
    {"Emp",
     "Empyreans ruled this land ages ago, and have woken to find it full of strangers. They are tall, "
     "luminous and trying hard to be gracious about it.",
     "The sword and the oldest schools of magic.", "Emp", "Aelion, Caelith, Ithrael, Oriath, Selvan",
     "Aeliora, Elyse, Ilyria, Liraen, Saelis"},
    {"Und",
     "The Undead have already lost everything once, which makes them hard to frighten. Some serve old "
     "masters; others simply have things left to do.",
     "The axe, the curse and unlimited patience.", "Und", "Ashur, Grimald, Mordecai, Osric, Rhune",
     "Cerys, Lenore, Morwen, Ossia, Vael"},
    {"Olthoi",
     "An Olthoi soldier is a wall of shell with a scythe on either side. It owns nothing, takes no quests, "
     "and is at war with everyone outside the hive.",
     "Claws. The hive teaches nothing else.", "Olthoi", "Chitter, Kriss, Razorback, Skrit",
     "Click, Mandible, Sickle, Tzik"},
    {"OlthoiAcid",
     "The Olthoi spitter towers over its kin and fights from afar, with acid that eats through plate. Like "
     "them, it has no friends above ground.",
     "Acid, in quantity."},
};

static void add(counted_buffer *strings, const char *prefix, const char *stem, const char *suffix,
                const char *text) {
    char token[80];
    snprintf(token, sizeof token, "%s%s%s", prefix, stem, suffix);
    string_table_add(strings, dat_token_hash(token), text);
}

void tables_add_creation_texts(archive *language) {
    static const char prefix[] = "ID_CharGen_";
    counted_buffer strings = {0};
    for (size_t i = 0; i < COUNT_OF(refusals); i++)
        add(&strings, "ID_Character_Err_", refusals[i].token, "", refusals[i].text);
    for (size_t i = 0; i < COUNT_OF(phrases); i++)
        add(&strings, prefix, phrases[i].token, "", phrases[i].text);
    for (size_t i = 0; i < COUNT_OF(peoples); i++) {
        add(&strings, prefix, peoples[i].stem, "Text", peoples[i].story);
        add(&strings, prefix, peoples[i].stem, "Text_BonusSkills_Trained", peoples[i].traditions);
        if (!peoples[i].names_stem) continue;
        add(&strings, prefix, peoples[i].names_stem, "MaleNames", peoples[i].male_names);
        add(&strings, prefix, peoples[i].names_stem, "FemaleNames", peoples[i].female_names);
    }
    string_table_write(language, CREATION_TEXT_TABLE, &strings);
}
