# usage: runcl --help | awk -v version=V -f manpage.awk - TEMPLATE
# Prints the template, with the help's options in place of the line @OPTIONS@.

function roff(text) {
    gsub(/\\/, "\\e", text)
    gsub(/-/, "\\-", text)
    return "\\&" text
}

FILENAME == "-" && /^[^ ].*:$/ {
    heading = ".SS " roff(substr($0, 1, length($0) - 1)) "\n"
}

FILENAME == "-" && /^ +-/ {
    sub(/^ +/, "")
    match($0, /  +|$/)
    options = options heading ".TP\n.B " roff(substr($0, 1, RSTART - 1)) "\n" roff(substr($0, RSTART + RLENGTH)) "\n"
    heading = ""
}

FILENAME == "-" { next }

$0 == "@OPTIONS@" {
    if (!options) exit 1
    printf "%s", options
    next
}

{
    sub(/@VERSION@/, version)
    print
}
