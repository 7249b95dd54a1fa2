// SDL2 and Cairo, which only --window loads. Cairo draws its text.
#pragma once

#include "codec/library.h"

#include <SDL2/SDL.h>
#include <cairo/cairo.h>

// clang-format off
#define SDL_FUNCTIONS(X) \
    X(SDL_SetHint) X(SDL_Init) X(SDL_Quit) X(SDL_GetError) X(SDL_GetCurrentVideoDriver) X(SDL_GetDisplayUsableBounds) \
    X(SDL_CreateWindow) X(SDL_DestroyWindow) X(SDL_ShowWindow) X(SDL_SetWindowSize) X(SDL_GetWindowSize) \
    X(SDL_SetWindowPosition) X(SDL_SetWindowTitle) X(SDL_SetWindowFullscreen) X(SDL_GetWindowFlags) \
    X(SDL_CreateRenderer) X(SDL_DestroyRenderer) X(SDL_SetRenderDrawColor) X(SDL_RenderClear) X(SDL_RenderCopy) \
    X(SDL_RenderPresent) X(SDL_CreateTexture) X(SDL_DestroyTexture) X(SDL_LockTexture) X(SDL_UnlockTexture) \
    X(SDL_UpdateTexture) X(SDL_SetTextureBlendMode) X(SDL_SetTextureScaleMode) X(SDL_WaitEventTimeout) \
    X(SDL_PollEvent) X(SDL_PushEvent) X(SDL_GetModState) X(SDL_WarpMouseInWindow) X(SDL_CaptureMouse) \
    X(SDL_RenderSetClipRect) X(SDL_RenderFillRect) X(SDL_StopTextInput) X(SDL_SetClipboardText)

#define CAIRO_FUNCTIONS(X) \
    X(cairo_image_surface_create) X(cairo_image_surface_get_data) X(cairo_image_surface_get_stride) \
    X(cairo_surface_flush) X(cairo_surface_destroy) X(cairo_create) X(cairo_destroy) X(cairo_set_source_rgb) \
    X(cairo_paint) X(cairo_select_font_face) X(cairo_set_font_size) X(cairo_move_to) X(cairo_show_text)
// clang-format on

typedef struct {
    SDL_FUNCTIONS(LIBRARY_POINTER)
} Sdl;

typedef struct {
    CAIRO_FUNCTIONS(LIBRARY_POINTER)
} Cairo;

bool window_libraries_load(Sdl *sdl, Cairo *cairo, Error *error);
