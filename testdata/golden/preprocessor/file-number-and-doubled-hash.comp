// `__FILE__` is the number of the source string, and `##else` ends a skipped group.
#version 450
layout(binding = 0) buffer Results { int file; int condition; int group; int renumbered; };

void main() {
    file = __FILE__ + 10;
#if __FILE__ == 0
    condition = 1;
#endif
#if 0
    group = 1;
##else
    group = 2;
#endif
#line 40 3
    renumbered = __FILE__;
}
