// ccminer's config files: one JSON object whose keys are the long options, and a list of "pools".
#pragma once

#include "cli/settings.h"

enum { CONFIG_MAX_BYTES = 1 << 20 };

bool config_read_file(struct settings *settings, const char *path, struct error *error);

// `path` is only for messages.
bool config_read(struct settings *settings, const char *text, size_t length, const char *path,
                 struct error *error);
