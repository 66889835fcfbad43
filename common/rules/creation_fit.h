// Finding the template that a draft is most like.
#pragma once

#include "common/rules/creation_rules.h"

// Makes the profession the template that the attributes and skills are most like.
void draft_fit_profession(const creation_rules *rules, creation_draft *draft);

// 0 to about 1. Below 0.75 a template does not count as a fit.
double draft_similarity(const creation_draft *draft, const dat_template *profession);
