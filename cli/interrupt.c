#include "cli/interrupt.h"

volatile sig_atomic_t interrupted;
atomic_bool interrupt_is_deferred;
