// Queries.
#ifndef KEEL_QUERY_H
#define KEEL_QUERY_H

#include "status.h"

#endif
