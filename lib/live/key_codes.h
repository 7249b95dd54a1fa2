// Shaders know keys by the numbers that browsers give them.
#pragma once

// Takes an SDL_Keycode. Returns 0 for a key that has no such number.
int javascript_key_code(int key);
