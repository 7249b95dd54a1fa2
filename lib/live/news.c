#include "live/news.h"

News *news_new(void) {
    return g_atomic_rc_box_new0(News);
}

News *news_ref(News *news) {
    return news ? g_atomic_rc_box_acquire(news) : NULL;
}

static void news_clear(void *data) {
    News *news = data;
    json_decref(news->state);
    preview_unref(news->preview);
    g_free(news->sound_file);
    g_strfreev(news->sound_words);
}

void news_unref(News *news) {
    if (news) g_atomic_rc_box_release_full(news, news_clear);
}
