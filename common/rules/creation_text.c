#include "common/rules/creation_text.h"

#include <ctype.h>

#include "common/dat/strings.h"

typedef struct {
    const char *token, *fallback;
} phrase_source;

static const char *text_or(dat_set *data, const char *token, const char *fallback) {
    const char *game_text = data && token ? dat_text(data, DAT_CHARGEN_STRINGS, token) : NULL;
    return game_text && *game_text ? game_text : fallback;
}

// The game's text for the token ID_CharGen_<stem><suffix>, without line breaks at its ends; or `fallback`, if
// the game data lacks it or `stem` is NULL.
static const char *stem_text(const creation_rules *rules, const char *stem, const char *suffix,
                             const char *fallback, arena *memory) {
    if (!stem) return fallback;
    const char *text = text_or(rules->data, arena_format(memory, "ID_CharGen_%s%s", stem, suffix), fallback);
    text += strspn(text, "\n");
    size_t length = strlen(text);
    while (length && text[length - 1] == '\n') length--;
    return arena_text(memory, text, length);
}

const char *creation_spaced_name(const char *name, arena *memory) {
    char *spaced = arena_take(memory, 2 * strlen(name) + 1, 1);
    for (char *out = spaced; *name; name++) {
        *out = *name;
        out++;
        if (islower((unsigned char)name[0]) && isupper((unsigned char)name[1])) out = stpcpy(out, " ");
    }
    return spaced;
}

const char *creation_phrase_text(dat_set *data, creation_phrase phrase) {
    static const phrase_source phrases[] = {
        [PHRASE_EXIT_WARNING] = {"ID_CharGen_ExitWarning", "Leave now and discard this character?"},
        [PHRASE_RANDOMIZE_WARNING] = {"ID_CharGen_RandomizeWarning",
                                      "Replace the whole character with a random one?"},
        [PHRASE_CREDIT_WARNING] = {"ID_CharGen_CreditWarning",
                                   "Some attribute credits are unspent, and cannot be spent later."},
        [PHRASE_NO_NAME] = {"ID_CharGen_NoNameWarning", "Give your character a name first."},
        [PHRASE_NAME_TOO_LONG] = {"ID_CharGen_NameTooLong", "A name holds at most 32 characters."},
        [PHRASE_NAME_PROMPT] = {"ID_CharGen_NamePrompt", "Type a name"},
        [PHRASE_NAME_IN_USE] = {"ID_Character_Err_NameReserved",
                                "That name is already in use. Choose another."},
        [PHRASE_NAME_BANNED] = {"ID_Character_Err_NameBanned", "That name is not allowed. Choose another."},
        [PHRASE_DATABASE_DOWN] = {"ID_Character_Err_NameDBDown",
                                  "The server could not store the character. Try again later."},
        [PHRASE_ADMIN_DENIED] = {"ID_Character_Err_NameAdminDenied",
                                 "This account may not create a privileged character."},
        [PHRASE_TOWN_HOW_TO] = {"ID_CharGen_TownHowTo",
                                "Choose a town on the map. You can travel to the others later."},
    };
    return text_or(data, phrases[phrase].token, phrases[phrase].fallback);
}

const char *creation_page_title(creation_page page) {
    static const char *const titles[] = {"Heritage", "Profession", "Skills", "Appearance", "Town", "Summary"};
    return titles[page];
}

#define KEYS_HELP                                                                                            \
    "\n\nAlt+1 to Alt+6 go to a page, and Alt+Left and Alt+Right turn one. Ctrl+Z undoes, Ctrl+Y redoes, "   \
    "Ctrl+R rolls this page, and Ctrl+S saves a build."

const char *creation_page_help(creation_page page) {
    static const char *const help[] = {
        [PAGE_HERITAGE] =
            "Your heritage decides your looks, your home town and any free skills. Choosing one "
            "resets attributes, skills and town." KEYS_HELP,
        [PAGE_PROFESSION] =
            "A profession is a ready-made set of attributes and skills. Raising an attribute "
            "takes points from the others, unless you lock them. Spend every credit." KEYS_HELP,
        [PAGE_SKILLS] = "Training a skill adds 5 to it, and specialising adds 10 and makes it rise faster. "
                        "Credits that you leave can be spent in the game. Left and Right change the selected "
                        "skill." KEYS_HELP,
        [PAGE_APPEARANCE] =
            "The arrows step through each row's styles; the swatches and the slider colour the "
            "selected row. Drag the figure to turn it, and use the wheel to zoom." KEYS_HELP,
        [PAGE_TOWN] =
            "You begin in the training academy, and leave it for the town you choose here." KEYS_HELP,
        [PAGE_SUMMARY] =
            "Check the sheet and type a name of up to 32 letters, spaces, apostrophes and hyphens. "
            "Finish creates the character and enters the world." KEYS_HELP,
    };
    return help[page];
}

static const struct {
    phrase_source title, tooltip;
    const char *on_sheet;
} groups[SKILL_GROUPS] = {
    {{"ID_CharGen_Specialized", "Specialized"},
     {"ID_CharGen_Specialized_Tooltip", "These start 10 higher and rise fastest."},
     "Specialized Skills"},
    {{"ID_CharGen_Trained", "Trained"},
     {"ID_CharGen_Trained_Tooltip", "These start 5 higher and rise with experience."},
     "Trained Skills"},
    {{"ID_CharGen_UseableUntrained", "Useable Untrained"},
     {"ID_CharGen_UseableUntrained_Tooltip", "You can use these, but they rise only with your attributes."},
     "Useable Untrained Skills"},
    {{"ID_CharGen_UnuseableUntrained", "Unuseable Untrained"},
     {"ID_CharGen_UnuseableUntrained_Tooltip", "You cannot use these until you train them."},
     "Unuseable Untrained Skills"},
};

const char *creation_skill_group_title(dat_set *data, skill_group group) {
    return text_or(data, groups[group].title.token, groups[group].title.fallback);
}

const char *creation_skill_group_tooltip(dat_set *data, skill_group group) {
    return text_or(data, groups[group].tooltip.token, groups[group].tooltip.fallback);
}

// `first` and `second` with `between` them, unless either is empty.
static const char *join(arena *memory, const char *first, const char *between, const char *second) {
    if (!*first) return second;
    if (!*second) return first;
    return arena_format(memory, "%s%s%s", first, between, second);
}

// The text beside the skill list, worded as in retail (0x00481250).
const char *creation_skill_description(const skill_row *skill, arena *memory) {
    const char *bonus = skill->level == SKILL_SPECIALIZED ? "Specialization Bonus  +10"
                        : skill->level == SKILL_TRAINED   ? "Training Bonus  +5"
                                                          : "";
    formula_text formula = creation_skill_formula_text(&skill->entry->formula);
    const char *text = join(memory, skill->entry->description, "\n", bonus);
    return *formula.text ? join(memory, text, "\n", arena_format(memory, "Formula : %s", formula.text))
                         : text;
}

// Gear Knights and Olthoi have their own captions for hair, eyes and skin (retail 0x0047E8F0).
const char *creation_spin_caption(const creation_rules *rules, uint32_t heritage, appearance_spin spin,
                                  arena *memory) {
    static const struct {
        const char *fallback, *stem, *unclothed_suffix, *gear, *olthoi;
    } captions[SPIN_COUNT] = {
        [SPIN_HAIR] = {"Hair", "HairStyle", "HairButton", "Body", "Body"},
        [SPIN_EYES] = {"Eyes", "Eyes", "EyesButton", "Core", "Eyes"},
        [SPIN_NOSE] = {"Nose"},
        [SPIN_MOUTH] = {"Mouth"},
        [SPIN_SKIN] = {"Skin", "Skin", "SkinButton", "Metal", "Shell"},
        [SPIN_HEADGEAR] = {"Headgear"},
        [SPIN_SHIRT] = {"Shirt"},
        [SPIN_TROUSERS] = {"Trousers"},
        [SPIN_FOOTWEAR] = {"Footwear"},
    };
    if (creation_wears_clothes(heritage) || !captions[spin].stem)
        return stem_text(rules, captions[spin].stem, "", captions[spin].fallback, memory);
    bool gear = heritage == HERITAGE_GEAR_KNIGHT;
    return stem_text(rules, gear ? "GearText_" : "OlthoiText_", captions[spin].unclothed_suffix,
                     gear ? captions[spin].gear : captions[spin].olthoi, memory);
}

typedef struct {
    const char *text, *names;
} heritage_stems;

static heritage_stems stems_of(uint32_t heritage) {
    static const heritage_stems stems[] = {
        {NULL, NULL},
        {"AluvianText", "Alu"},
        {"GaruText", "Gharu"},
        {"ShoText", "Sho"},
        {"ViaText", "Via"},
        {"ShadText", "Shad"},
        {"GearText", "Gear"},
        {"AunTText", "AunT"},
        {"LugText", "Lug"},
        {"EmpText", "Emp"},
        {"ShadText", "Shad"},
        {"UndText", "Und"},
        {"OlthoiText", "Olthoi"},
        {"OlthoiAcidText", "Olthoi"},
    };
    return stems[heritage < COUNT_OF(stems) ? heritage : 0];
}

// The names of the skills that are at `level` in the draft, in order, with commas between.
static const char *skills_at(const creation_rules *rules, const creation_draft *draft, skill_level level,
                             arena *memory) {
    skill_rows rows = draft_skills(rules, draft, "");
    const char *names = "";
    for (size_t i = 0; i < rows.count; i++)
        if (rows.items[i].level == level) names = join(memory, names, ", ", rows.items[i].entry->name);
    return names;
}

// The Heritage page's text: starting skills, bonus skills and story (retail 0x00483210).
heritage_text creation_heritage_description(const creation_rules *rules, const creation_draft *draft,
                                            arena *memory) {
    const dat_heritage *heritage = draft_heritage(rules, draft);
    const char *stem = stems_of(heritage->id).text;
    creation_draft untrained = *draft;
    draft_reset_skills(rules, &untrained);
    return (heritage_text){
        .skills_heading = stem_text(rules, "Heritage_StartingSkills", "_Header", "Starting skills", memory),
        .skills = stem_text(rules, "Heritage_StartingSkills", "",
                            skills_at(rules, &untrained, SKILL_TRAINED, memory), memory),
        .bonus_heading = stem_text(rules, "Heritage_BonusSkills_Trained", "_Header", "Bonus skills", memory),
        .bonus = stem_text(rules, stem, "_BonusSkills_Trained", "", memory),
        .story = stem_text(rules, stem, "", "", memory),
    };
}

const char *creation_profession_description(const creation_rules *rules, const creation_draft *draft,
                                            arena *memory) {
    static const char *const stems[] = {"Custom", "Bow", "Swash", "Life", "War", "Way", "Soldier"};
    const char *stem = (size_t)draft->profession < COUNT_OF(stems) ? stems[draft->profession] : NULL;
    const char *fallback = draft->profession == PROFESSION_CUSTOM
                               ? "Spend the attribute credits here, and the skill credits on the next page."
                               : "A ready-made set of attributes and skills. Change any of them as you like.";
    return stem_text(rules, stem, "Text", fallback, memory);
}

const char *creation_town_description(const creation_rules *rules, const creation_draft *draft,
                                      arena *memory) {
    static const char *const stems[MAP_TOWNS] = {"Holt", "Shoushi", "Yaraq", "Sanamar"};
    const char *stem = draft->start_area < MAP_TOWNS ? stems[draft->start_area] : NULL;
    const char *fallback = arena_format(memory, "You will begin near %s.", draft_town_name(rules, draft));
    return join(memory, stem_text(rules, stem, "Text", fallback, memory), "\n\n",
                creation_phrase_text(rules->data, PHRASE_TOWN_HOW_TO));
}

const char *creation_naming_advice(const creation_rules *rules, const creation_draft *draft, arena *memory) {
    const char *names =
        stem_text(rules, stems_of(draft->appearance.heritage).names,
                  draft->appearance.gender == GENDER_FEMALE ? "FemaleNames" : "MaleNames", "", memory);
    const char *intro =
        stem_text(rules, "SummaryHowTo", "",
                  "A name is up to 32 letters, spaces, apostrophes and hyphens, with no accents.", memory);
    const char *outro = stem_text(rules, "SummaryHowTo", "End",
                                  "Finish creates the character and takes you into the world.", memory);
    return join(memory, join(memory, intro, "\n\n", names), "\n\n", outro);
}

static void add_line(character_sheet *sheet, sheet_line_kind kind, const char *label, const char *value) {
    sheet->items[sheet->count] = (sheet_line){.kind = kind, .label = label, .value = value};
    sheet->count++;
}

static void add_number(character_sheet *sheet, const char *label, long long value, arena *memory) {
    add_line(sheet, SHEET_NUMBER, label, arena_format(memory, "%lld", value));
}

static character_sheet sheet_new(arena *memory) {
    enum { OTHER_LINES = 9, LINES = OTHER_LINES + ATTRIBUTE_COUNT + SKILL_GROUPS + SKILL_SLOTS };
    return (character_sheet){.items = arena_take(memory, LINES, sizeof(sheet_line))};
}

// A group that is empty gets no heading.
static void add_skills(character_sheet *sheet, skill_rows skills, skill_group last, arena *memory) {
    for (const skill_row *row = skills.items; row < skills.items + skills.count && row->group <= last;
         row++) {
        if (row == skills.items || row[-1].group != row->group)
            add_line(sheet, SHEET_HEADING, groups[row->group].on_sheet, "");
        add_number(sheet, row->entry->name, row->value, memory);
    }
}

character_sheet draft_usable_skills(const creation_rules *rules, const creation_draft *draft, arena *memory) {
    character_sheet sheet = sheet_new(memory);
    add_skills(&sheet, draft_skills(rules, draft, ""), GROUP_USABLE, memory);
    return sheet;
}

// The lines of the Summary page, in retail's order (0x0047B1D0).
character_sheet draft_sheet(const creation_rules *rules, const creation_draft *draft, arena *memory) {
    character_sheet sheet = sheet_new(memory);
    add_line(&sheet, SHEET_FACT, "Profession", draft_profession_name(rules, draft));
    add_line(&sheet, SHEET_FACT, "Gender", draft_gender(rules, draft)->name);
    add_line(&sheet, SHEET_FACT, "Heritage",
             creation_spaced_name(draft_heritage(rules, draft)->name, memory));
    add_line(&sheet, SHEET_FACT, "Starting Town",
             creation_spaced_name(draft_town_name(rules, draft), memory));

    add_line(&sheet, SHEET_HEADING, "Attributes", "");
    for (attribute_slot i = STRENGTH; i <= SELF; i++)
        add_number(&sheet, creation_attribute_name(i), draft->attributes[i], memory);
    vitals derived = draft_vitals(draft);
    add_number(&sheet, "Health", derived.health, memory);
    add_number(&sheet, "Stamina", derived.stamina, memory);
    add_number(&sheet, "Mana", derived.mana, memory);
    add_number(&sheet, "Skill Credits", draft_skill_credits(rules, draft), memory);
    add_skills(&sheet, draft_skills(rules, draft, ""), GROUP_UNUSABLE, memory);
    return sheet;
}
