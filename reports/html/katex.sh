#!/bin/sh
# Prints KaTeX's style sheet for a page that stands alone: its notice first, and its fonts inline.
#   katex.sh FOLDER NOTICE
set -eu

cat "$2"
{ cat "$1/katex.min.css" && echo; } | sed 's/src:url(fonts\/\([^.]*\)\.woff2)[^;}]*/\n\1\n/g' |
    while IFS= read -r part; do
        case $part in
        KaTeX_*)
            font=$(base64 -w0 "$1/fonts/$part.woff2")
            printf 'src:url(data:font/woff2;base64,%s)' "$font"
            ;;
        *) printf '%s' "$part" ;;
        esac
    done
