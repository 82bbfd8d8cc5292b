// What -Wall finds in legal code.
// FLAGS: -Wall
#version 450
layout(binding = 0) buffer Data { int n; };

void forgotten() {} //~ WARNING W0900 `forgotten`

int positive(int x) { //~ WARNING W0903 `positive`
    if (x > 0) return x;
}

void main() {
    int spare; //~ WARNING W0900 `spare`
    int unset;
    n = positive(unset); //~ WARNING W0901 `unset`
    return;
    n = 0; //~ WARNING W0902
}
