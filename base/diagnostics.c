#include "base/diagnostics.h"

#include "base/buffer.h"

void vdiagnose(Diagnostics *diagnostics, Severity severity, Place place, const char *format,
               va_list arguments)
{
    diagnostics->errors += severity == SEVERITY_ERROR;
    diagnostics->warnings += severity == SEVERITY_WARNING;
    if (!diagnostics->emit)
        return;
    Buffer message = {0};
    buffer_vformat(&message, format, arguments);
    diagnostics->emit(diagnostics->context, severity, place, buffer_string(&message));
    buffer_free(&message);
}

void diagnose(Diagnostics *diagnostics, Severity severity, Place place, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vdiagnose(diagnostics, severity, place, format, arguments);
    va_end(arguments);
}
