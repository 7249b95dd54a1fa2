// What one of a shader's channels reads.
#pragma once

#define CHANNEL_COUNT 4

typedef enum { CHANNEL_NONE, CHANNEL_FILE, CHANNEL_TAB, CHANNEL_KEYBOARD } ChannelSource;
