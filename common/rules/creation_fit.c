#include "common/rules/creation_fit.h"

static const double FIT_THRESHOLD = 0.75;

// The share of `skills` that the draft has, counting each up to `levels` above untrained.
static double share_held(const creation_draft *draft, dat_numbers skills, uint32_t levels) {
    double held = 0;
    EACH (const uint32_t, id, skills)
        if (*id < SKILL_SLOTS && draft->skills[*id] > SKILL_UNTRAINED)
            held += fmin(draft->skills[*id] - SKILL_UNTRAINED, levels);
    return held / (levels * (double)skills.count);
}

// Attributes, trained skills and specialized skills each give up to a third, with retail's exponents. A
// template that lists no skills of a kind gets retail's fixed score for it.
double draft_similarity(const creation_draft *draft, const dat_template *profession) {
    int32_t values[ATTRIBUTE_COUNT];
    creation_template_attributes(profession, values);
    double shared = 0, total = 0;
    for (int i = 0; i < ATTRIBUTE_COUNT; i++) {
        shared += fmin(draft->attributes[i], values[i]);
        total += values[i];
    }
    dat_numbers trained = profession->trained, specialized = profession->specialized;
    return pow(shared / total, 2.5) / 3 + (trained.count ? pow(share_held(draft, trained, 1), 3) / 3 : 0.30) +
           (specialized.count ? pow(share_held(draft, specialized, 2), 3.5) / 3 : 0.45);
}

// Picks the most similar template, or Custom if none is close (retail FitTemplateToCharacter, 0x005C6130).
void draft_fit_profession(const creation_rules *rules, creation_draft *draft) {
    const dat_heritage *heritage = draft_heritage(rules, draft);
    double best = 0;
    draft->profession = PROFESSION_CUSTOM;
    for (size_t i = 1; i < heritage->templates.count && !creation_is_olthoi(heritage->id); i++) {
        double similarity = draft_similarity(draft, &heritage->templates.items[i]);
        if (similarity < FIT_THRESHOLD || similarity <= best) continue;
        best = similarity;
        draft->profession = (int32_t)i;
    }
}
