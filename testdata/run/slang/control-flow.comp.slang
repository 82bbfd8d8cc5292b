import buffers;
// INPUT: 3

static int trace = 0;
void note(int digit) { trace = trace * 10 + digit; }
void flush() { put(trace); trace = 0; }

// What is deferred runs last to first, after the result has been taken.
int leave(bool early) {
    var result = 1;
    defer { note(1); result = 9; }
    defer note(2);
    if (early) return result;
    defer note(3);
    { defer note(4); note(5); }
    return result + 1;
}

[numthreads(1, 1, 1)]
void main() {
    let three = inputs[0];
    put(leave(three == 3));         // OUTPUT: 1
    flush();                        // OUTPUT: 21
    put(leave(three != 3));         // OUTPUT: 2
    flush();                        // OUTPUT: 54321

    for (int i = 1; i < 9; i++) {
        defer note(i);
        if (i == 1) continue;
        if (i == three) break;
        note(0);
    }
    flush();                        // OUTPUT: 1023

    outer: for (int i = 1; i <= three; i++) {
        defer note(9);
        for (int j = 1; j <= three; j++) {
            switch (i * j) {
                case 2: continue;
                case 4: break outer;
                default: break;
            }
            note(j);
        }
        note(0);
    }
    flush();                        // OUTPUT: 13099
}
