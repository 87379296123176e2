// The commands of ccminer's API, version 1.9. Tools rely on the order of the fields.
#pragma once

#include "api/access.h"
#include "miner/status.h"

// `request` is COMMAND or COMMAND|PARAMETER. Returns false for an unknown command, which gets no reply.
bool text_command_run(struct exchange *exchange, const char *request, enum permission permission,
                      struct bytes *reply);

bool text_command_exists(const char *name);
