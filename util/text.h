/* Short texts by value, so that several fit into one printf. What does not fit is cut off. */
#ifndef TORUS_UTIL_TEXT_H
#define TORUS_UTIL_TEXT_H

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

struct label {
    char text[40];
};

struct phrase {
    char text[512];
};

__attribute__((format(printf, 1, 2))) static inline struct label label_of(const char *format, ...)
{
    struct label label;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(label.text, sizeof label.text, format, arguments);
    va_end(arguments);
    return label;
}

__attribute__((format(printf, 1, 2))) static inline struct phrase phrase_of(const char *format, ...)
{
    struct phrase phrase;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(phrase.text, sizeof phrase.text, format, arguments);
    va_end(arguments);
    return phrase;
}

/* Prints at the end of the text in an array. */
#define APPEND(text, ...) snprintf((text) + strlen(text), sizeof(text) - strlen(text), __VA_ARGS__)

#endif
