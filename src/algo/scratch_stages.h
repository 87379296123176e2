// The memory-hard stages, in the form of stage.h's list. Their functions also take a `struct scratch`.
#pragma once

#define SCRATCH_STAGES(X) X(scrypt, 80, u32, SCRATCH, 76, as_it_is)
