// cmocka, after the headers that it needs, and the known answers.
#pragma once

#include <setjmp.h>
#include <stdarg.h>

#include "vectors.h"

#include <cmocka.h>
