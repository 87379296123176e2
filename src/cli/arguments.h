// Reads the command line, and the config files that it names, from left to right.
#pragma once

#include "cli/settings.h"

bool arguments_read(struct settings *settings, int count, char **arguments, struct error *error);
