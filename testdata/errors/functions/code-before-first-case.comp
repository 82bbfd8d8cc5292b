// Only declarations without code may precede the first label.
#version 450
layout(binding = 0) buffer Data { int n; };

void main() {
    switch (n) { int copy = n; default: break; } //~ ERROR E0700 begin
    switch (n) { int spare; n++; default: break; } //~ ERROR E0700 begin
}
