// Writes down the loop's state for the views on other threads.
#pragma once

#include "live/loop.h"
#include "live/news.h"

// `version` rises from one call to the next, from 1.
News *loop_news(const Loop *loop, int64_t version);
