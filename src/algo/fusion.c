// Between two stages a digest goes through memory, which on a GPU costs as much as a cheap hash. So some
// pairs of stages also exist as one, and any plan that starts with such a pair gets it.
#include "algo/plan.h"

// A stage comes after those that it is made of.
static const struct {
    enum stage first, second, both;
} FUSIONS[] = {
    {STAGE_sha256_resume_80, STAGE_sha256_32, STAGE_sha256d_80},
    {STAGE_sha256d_80, STAGE_sha256_32, STAGE_sha256t_80},
    {STAGE_sha512_256_resume_80, STAGE_sha512_256_32, STAGE_sha512256d_80},
    {STAGE_sha3_256_80, STAGE_sha3_256_32, STAGE_sha3d_80},
    {STAGE_sha3d_80, STAGE_sha3_256_32, STAGE_sha3t_80},
    {STAGE_skein512_resume_80, STAGE_skein512_64, STAGE_skein2_80},
    {STAGE_skein512_resume_80, STAGE_sha256_64, STAGE_skein_sha256_80},
};

void plan_fuse(struct plan *plan)
{
    struct step *steps = plan->steps;
    for (size_t i = 0; i < sizeof FUSIONS / sizeof *FUSIONS && plan->count > 1; i++) {
        if (steps[0].stage != FUSIONS[i].first || steps[1].stage != FUSIONS[i].second || steps[1].mask)
            continue;
        steps[0].stage = FUSIONS[i].both;
        plan->count--;
        memmove(steps + 1, steps + 2, (plan->count - 1) * sizeof *steps);
    }
}
