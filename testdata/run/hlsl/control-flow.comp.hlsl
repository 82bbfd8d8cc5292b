#include "buffers.hlsl"
// INPUT: 5

int classify(int value) {
    int sum = 0;
    switch (value) {
        case 1: sum += 1;
        case 2: sum += 10; break;
        case 3: return -1;
        default: sum += 100;
    }
    return sum;
}

[numthreads(1, 1, 1)]
void main() {
    int five = inputs[0], digits = 0;
    [loop] for (int i = 1; i < five; i++) put(classify(i));     // OUTPUT: 11 10 -1 100
    [unroll] for (int i = 0, j = 9; i < j; i++, j--) {
        [branch] if (i == 1) continue;
        [flatten] if (i == 4) break;
        digits = digits * 10 + j;
    }
    put(digits);                                                // OUTPUT: 976
    do digits /= 10; while (digits > 1000);
    put(digits);                                                // OUTPUT: 97
    while (five) { five--; digits += five; }
    put(digits);                                                // OUTPUT: 107
}
